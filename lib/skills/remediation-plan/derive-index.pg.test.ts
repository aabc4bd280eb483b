import { expect, inject, it } from 'vitest'
import { createDatabase, runSql } from '@/test/throwaway-postgres'
import { deriveIndex } from './derive-index'

it('writes DDL that PostgreSQL builds, uses for the statement, and drops again', async () => {
  const url = await createDatabase(inject('postgresUrl'))
  await runSql(
    url,
    `CREATE SCHEMA "Shop";
     CREATE TABLE "Shop"."Order Lines" AS SELECT n % 500 AS "order", n AS made FROM generate_series(1, 20000) n;
     ANALYZE "Shop"."Order Lines"`,
  )
  const query = 'SELECT * FROM "Shop"."Order Lines" l WHERE l."order" = 7 ORDER BY Made DESC LIMIT 5'
  const plan = async () => JSON.stringify(await runSql(url, `EXPLAIN ${query}`))
  const { ddl, undoDdl } = deriveIndex({ query }, { maxIndexColumns: 4, maxStatementLength: 1000 })!

  await runSql(url, ddl)
  expect(await plan()).not.toMatch(/Seq Scan|Sort/)
  await runSql(url, undoDdl)
  expect(await plan()).toMatch(/Seq Scan/)
})
