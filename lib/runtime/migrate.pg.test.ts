import { readdirSync } from 'node:fs'
import { expect, inject, test } from 'vitest'
import { createDatabase, runSql } from '@/test/throwaway-postgres'
import { migrate } from './migrate'

test('processes that start together apply each migration once', async () => {
  const url = await createDatabase(inject('postgresUrl'))
  await Promise.all([migrate(url), migrate(url), migrate(url), migrate(url)])
  const applied = await runSql(url, 'SELECT name FROM migrations.applied ORDER BY id')
  expect(applied.map(({ name }) => `${name}.sql`)).toEqual(readdirSync('prisma/migrations').sort())
})
