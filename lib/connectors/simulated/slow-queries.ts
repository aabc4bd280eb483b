import type { SlowQuery } from '@/lib/domain/telemetry'
import type { Period } from '@/lib/domain/time'
import { averaged, modelOf } from './model'
import { diceStream, jitter, rounded } from './noise'
import type { StatementCost } from './statement-cost'
import { stepSecondsFor, ticksIn } from './ticks'
import type { World } from './world'

const MAX_ROWS_PER_STATEMENT = 90

/** Each row sums up one step of one statement. Its row counts are those of one call. */
export function slowQueriesOf(world: World, period: Period): SlowQuery[] {
  const model = modelOf(world)
  const stepSeconds = stepSecondsFor(period, MAX_ROWS_PER_STATEMENT)
  const diceAt = diceStream(world.seed, 'statements')
  return ticksIn(period, stepSeconds).flatMap((second) => {
    const dice = diceAt(second)
    return model(second * 1000).flatMap(({ service, statements, cohorts, requestsPerSecond }) => {
      const reaching = averaged(cohorts, ({ missRate, pool }) => missRate * (1 - (pool?.rejected ?? 0)))
      return statements.map((cost) => ({
        atMs: second * 1000,
        service: service.name,
        database: service.database?.name ?? '',
        query: cost.statement.query,
        calls: Math.ceil(requestsPerSecond * reaching * stepSeconds * jitter(dice, 0.06)),
        meanMs: rounded(cost.meanMs * jitter(dice, 0.08), 2),
        rowsExamined: cost.rowsExamined,
        rowsReturned: cost.statement.rowsReturned,
        plan: planOf(cost),
      }))
    })
  })
}

function planOf({
  statement: { table, filter, rowsReturned },
  indexed,
  rowsExamined,
}: StatementCost): string {
  const condition = filter.map((column, index) => `(${column} = $${index + 1})`).join(' AND ')
  const actual = `(actual rows=${rowsReturned} loops=1)`
  const lines = indexed
    ? [`Index Scan using ${table}_${filter.join('_')}_idx on ${table} ${actual}`, `Index Cond: ${condition}`]
    : [
        `Seq Scan on ${table} ${actual}`,
        `Filter: ${condition}`,
        `Rows Removed by Filter: ${rowsExamined - rowsReturned}`,
      ]
  return lines.join('\n  ')
}
