import { readFileSync } from 'node:fs'
import { PrismaPg } from '@prisma/adapter-pg'
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils'
import type * as Engine from '@prisma/schema-engine-wasm'
import pg from 'pg'

const { CHAR, TEXT } = pg.types.builtins
const [NAME, CHAR_ARRAY, NAME_ARRAY, TEXT_ARRAY] = [19, 1002, 1003, 1009]
/** The engine reads PostgreSQL's catalog, which has types that the adapter rejects. */
const READ_AS: Record<number, number> = {
  [CHAR]: TEXT,
  [NAME]: TEXT,
  [CHAR_ARRAY]: TEXT_ARRAY,
  [NAME_ARRAY]: TEXT_ARRAY,
}

/** The WebAssembly build of Prisma's schema engine, which needs no download. */
async function loadEngine(): Promise<typeof Engine> {
  const entry = import.meta.resolve('@prisma/schema-engine-wasm')
  const bindings = await import(new URL('schema_engine_bg.js', entry).href)
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } })
  const wasm = readFileSync(new URL('schema_engine_bg.wasm', entry))
  const { instance } = await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': bindings })
  bindings.__wbg_set_wasm(instance.exports)
  ;(instance.exports.__wbindgen_start as () => void)()
  return bindings
}

async function catalogReader(pool: pg.Pool): Promise<PrismaPg> {
  const charColumns = new WeakMap<object, boolean[]>()
  const query = pool.query.bind(pool)
  Object.assign(pool, {
    async query(config: pg.QueryConfig, values: unknown[]) {
      const result = await query(config, values)
      const isChar = result.fields.map(({ dataTypeID }) => dataTypeID === CHAR)
      charColumns.set(result.rows, isChar)
      for (const field of result.fields) field.dataTypeID = READ_AS[field.dataTypeID] ?? field.dataTypeID
      return result
    },
  })

  const factory = new PrismaPg(pool)
  const adapter = await factory.connect()
  const queryRaw = adapter.queryRaw.bind(adapter)
  adapter.queryRaw = async (sql) => {
    const result = await queryRaw(sql)
    const isChar = charColumns.get(result.rows)
    const columnTypes = result.columnTypes.map((type, i) => (isChar?.[i] ? ColumnTypeEnum.Character : type))
    return { ...result, columnTypes }
  }
  factory.connect = async () => adapter
  return factory
}

/** The SQL that brings the database in line with a Prisma schema; null when it already is. */
export async function schemaDiff(databaseUrl: string, schema: string): Promise<string | null> {
  const { SchemaEngine } = await loadEngine()
  const files = [{ path: 'schema.prisma', content: schema }]
  const pool = new pg.Pool({ connectionString: databaseUrl })
  pool.on('error', () => {})
  try {
    const adapter = bindMigrationAwareSqlAdapterFactory(await catalogReader(pool))
    const engine = await SchemaEngine.new({ datamodels: [['schema.prisma', schema]] }, () => {}, adapter)
    const { exitCode, stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    })
    return exitCode === 0 ? null : stdout
  } finally {
    await pool.end()
  }
}
