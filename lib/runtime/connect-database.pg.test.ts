import { expect, inject, onTestFinished, test } from 'vitest'
import { createDatabase, runSql } from '@/test/throwaway-postgres'
import { connectDatabase } from './connect-database'

test('times are right on a server that is not set to UTC', async () => {
  const url = await createDatabase(inject('postgresUrl'))
  await runSql(url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET TimeZone = 'Asia/Shanghai'`)
  const db = connectDatabase(url)
  onTestFinished(() => db.$disconnect())
  expect(await db.$queryRaw`SELECT to_timestamp(0) AS at`).toEqual([{ at: new Date(0) }])
})
