import {
  astVisitor,
  parse,
  type Expr,
  type ExprRef,
  type OrderByStatement,
  type QNameAliased,
  type Statement,
} from 'pgsql-ast-parser'

interface Key {
  column: string
  /** Such as ` DESC`; empty for the default. */
  order: string
}

interface Search {
  tables: QNameAliased[]
  where: Expr | null
  orderBy: OrderByStatement[]
}

interface Filter {
  ref: ExprRef
  kind: 'equality' | 'range'
}

/** The table that a statement searches, with its keys in index order: equalities, the sort, then a range. */
export function indexedColumns(
  query: string,
  plan: string | undefined,
): { schema: string | undefined; table: string; keys: Key[] } | null {
  const search = searchIn(query)
  if (!search) return null
  const { tables, where, orderBy } = search
  const filters = where ? filtersIn(where) : []
  const belongsTo = (table: QNameAliased, ref: ExprRef): boolean =>
    ref.table ? ref.table.name === (table.alias ?? table.name) : tables.length === 1

  const scanned = [...(plan ?? '').matchAll(/Seq Scan on (?:\S+\.)?"?([^\s"]+)/g)].map(([, name]) => name)
  const [table, rival] = tables
    .filter((candidate) => !where || filters.some(({ ref }) => belongsTo(candidate, ref)))
    .filter(({ name }) => scanned.length === 0 || scanned.includes(name))
  if (!table || rival) return null

  const filtered = (wanted: Filter['kind']): Key[] =>
    filters
      .filter(({ ref, kind }) => kind === wanted && belongsTo(table, ref))
      .map(({ ref }) => ({ column: ref.name, order: '' }))
  const sorted = orderBy.flatMap(({ by, order, nulls }) =>
    by.type === 'ref' && belongsTo(table, by)
      ? [{ column: by.name, order: `${order === 'DESC' ? ' DESC' : ''}${nulls ? ` NULLS ${nulls}` : ''}` }]
      : [],
  )
  const keys = [
    ...filtered('equality'),
    // An index spares the sort only if it holds all of it.
    ...(sorted.length === orderBy.length ? sorted : []),
    ...filtered('range').slice(0, 1),
  ].filter((key, i, all) => all.findIndex(({ column }) => column === key.column) === i)
  return keys.length > 0 ? { schema: table.schema, table: table.name, keys } : null
}

function searchIn(query: string): Search | null {
  let statements: Statement[]
  try {
    statements = parse(query)
  } catch {
    return null
  }
  const [statement, another] = statements
  if (!statement || another) return null
  if (statement.type === 'delete') {
    return { tables: [statement.from], where: statement.where ?? null, orderBy: [] }
  }
  if (statement.type === 'update' && !statement.from) {
    return { tables: [statement.table], where: statement.where ?? null, orderBy: [] }
  }
  if (statement.type !== 'select' || !statement.from) return null

  const tables = statement.from.flatMap((from) => (from.type === 'table' ? [from.name] : []))
  if (tables.length < statement.from.length) return null
  const orderBy = statement.orderBy ?? []
  const aliases = statement.columns?.map(({ alias }) => alias?.name) ?? []
  const sortsResults =
    statement.groupBy || orderBy.some(({ by }) => by.type === 'ref' && !by.table && aliases.includes(by.name))
  return { tables, where: statement.where ?? null, orderBy: sortsResults ? [] : orderBy }
}

/** The conditions that every row must meet and that compare a bare column with a value. */
function filtersIn(condition: Expr): Filter[] {
  const filter = (column: Expr, kind: Filter['kind'], ...values: Expr[]): Filter[] =>
    column.type === 'ref' && !values.some(readsColumn) ? [{ ref: column, kind }] : []

  if (condition.type === 'unary' && condition.op === 'IS NULL') return filter(condition.operand, 'equality')
  if (condition.type === 'ternary' && condition.op === 'BETWEEN') {
    return filter(condition.value, 'range', condition.lo, condition.hi)
  }
  if (condition.type !== 'binary') return []
  const { op, left, right } = condition
  if (op === 'AND') return [...filtersIn(left), ...filtersIn(right)]
  if (op === 'IN') return filter(left, 'equality', right)
  if (!['=', '<', '<=', '>', '>='].includes(op)) return []
  const kind = op === '=' ? 'equality' : 'range'
  return [...filter(left, kind, right), ...filter(right, kind, left)]
}

function readsColumn(value: Expr): boolean {
  let found = false
  astVisitor(() => ({ ref: () => (found = true) })).expr(value)
  return found
}
