import type { Database, Service, Statement, World } from './world'

const ROUND_TRIP_MS = 1.5
const ROWS_SCANNED_PER_MS = 4000

export interface StatementCost {
  statement: Statement
  indexed: boolean
  rowsExamined: number
  meanMs: number
  /** The share of its runs that the statement timeout cancels. */
  cancelled: number
}

export function statementCosts(
  world: World,
  service: Service,
  database: Database,
  atMs: number,
): StatementCost[] {
  return database.statements.map((statement) => {
    const isIts = (name: string | undefined): boolean => name === statement.table
    const table = database.tables.find(({ name }) => isIts(name))
    const grown = world.drifts.findLast(
      (drift) => drift.atMs <= atMs && drift.service === service.name && isIts(drift.table?.name),
    )
    const built = world.builtIndexes.filter(
      (index) => index.atMs <= atMs && index.database === database.name && isIts(index.table),
    )
    const indexes = [...(table?.indexes ?? []), ...built.map((index) => index.columns)]
    const indexed = indexes.some((columns) => covers(columns, statement.filter))
    const rowsExamined = indexed ? statement.rowsReturned : ((grown?.table ?? table)?.rows ?? 0)
    const meanMs = ROUND_TRIP_MS + rowsExamined / ROWS_SCANNED_PER_MS
    const cancelled = Math.exp(-((database.statementTimeoutMs / meanMs) ** 2))
    return { statement, indexed, rowsExamined, meanMs, cancelled }
  })
}

function covers(columns: readonly string[], filter: readonly string[]): boolean {
  const leading = columns.slice(0, filter.length)
  return filter.every((column) => leading.includes(column))
}
