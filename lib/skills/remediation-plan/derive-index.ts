import { createHash } from 'node:crypto'
import type { SlowQuery } from '@/lib/domain/telemetry'
import { indexedColumns } from './indexed-columns'
import type { Params } from './params'

/** PostgreSQL's limit, in bytes; MySQL's is one more. */
const MAX_NAME_LENGTH = 63

export interface Index {
  dialect: 'PostgreSQL' | 'MySQL'
  table: string
  columns: string[]
  ddl: string
  undoDdl: string
}

/** An index that serves the statement, built without blocking writes. Null where none is evident. */
export function deriveIndex(
  { query, plan }: Pick<SlowQuery, 'query' | 'plan'>,
  params: Pick<Params, 'maxIndexColumns' | 'maxStatementLength'>,
): Index | null {
  if (query.length > params.maxStatementLength) return null
  // MySQL's digests put every name in backticks, and `?` or `(...)` for values.
  const mysql = query.includes('`')
  const found = indexedColumns(query.replaceAll('`', '"').replace(/\?|\.\.\./g, '$$1'), plan)
  if (!found) return null

  const keys = found.keys.slice(0, params.maxIndexColumns)
  const columns = keys.map(({ column }) => column)
  const schema = found.schema === undefined ? [] : [found.schema]
  // People paste this into a terminal, so a name that could end its own quotes is not written at all.
  if ([...schema, found.table, ...columns].some((name) => /["`\\\p{C}]/u.test(name))) return null

  const quote = (...names: string[]): string =>
    names.map((name) => (mysql ? `\`${name}\`` : `"${name}"`)).join('.')
  const name = indexName(found.table, columns)
  const table = quote(...schema, found.table)
  const on = `ON ${table} (${keys.map(({ column, order }) => `${quote(column)}${order}`).join(', ')})`
  const subject = { table: [...schema, found.table].join('.'), columns }
  return mysql
    ? {
        ...subject,
        dialect: 'MySQL',
        ddl: `CREATE INDEX ${quote(name)} ${on} ALGORITHM=INPLACE LOCK=NONE;`,
        undoDdl: `DROP INDEX ${quote(name)} ON ${table};`,
      }
    : {
        ...subject,
        dialect: 'PostgreSQL',
        ddl: `CREATE INDEX CONCURRENTLY ${quote(name)} ${on};`,
        undoDdl: `DROP INDEX CONCURRENTLY ${quote(...schema, name)};`,
      }
}

function indexName(table: string, columns: string[]): string {
  const whole = ['idx', table, ...columns].join('_')
  const plain = whole.replace(/\W/g, '_')
  if (plain === whole && plain.length <= MAX_NAME_LENGTH) return plain
  const digest = createHash('sha256').update(whole).digest('hex').slice(0, 8)
  return `${plain.slice(0, MAX_NAME_LENGTH - digest.length - 1)}_${digest}`
}
