import { formatDuration, listed } from '@/lib/domain/format'
import { statementCriterion } from '../criteria'
import { deriveIndex } from '../derive-index'
import { byHand, type Remedy } from './remedy'

export const createIndex: Remedy = async ({ candidate, params }) => {
  const { statement } = candidate
  if (candidate.cause !== 'slow_sql' || !statement) return null
  const { database, meanMs } = statement
  const service = statement.service ?? candidate.component
  const index = deriveIndex(statement, params)
  if (!index) {
    return byHand(
      `Run EXPLAIN on the slow statement in ${database}, then index or rewrite the part that reads the most rows. No index follows from its text alone.`,
    )
  }
  const { table, columns, dialect, ddl, undoDdl } = index
  return {
    kind: 'action',
    operation: { type: 'create_index', service, database, table, ddl, undoDdl },
    rationale: `The statement takes ${formatDuration(meanMs)}, and picks rows of ${table} by ${listed(columns)}. The DDL is written for ${dialect}; check first that no such index exists.`,
    undo: undoDdl,
    view: null,
    criteria: [statementCriterion(service, statement, params)],
  }
}
