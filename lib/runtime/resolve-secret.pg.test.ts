import { existsSync, readFileSync, rmSync, statSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { testInstallation } from '@/test/installation'
import { temporaryFolder } from '@/test/temporary-folder'
import { resolveSecret } from './resolve-secret'

async function setUp() {
  const { db, databaseUrl, close } = await testInstallation()
  onTestFinished(close)
  const home = temporaryFolder()
  return {
    databaseUrl,
    file: path.join(home, 'secret'),
    resolve: (settings = {}) => resolveSecret(db, { home, ...settings }),
    stored: async () => (await db.setting.findMany()).map(({ value }) => value),
  }
}

test('with the private database, it is a file that only its owner reads', async () => {
  const { resolve, file, stored } = await setUp()
  const [first, second] = await Promise.all([resolve(), resolve()])
  expect(second).toEqual(first)
  expect(readFileSync(file, 'utf8')).toBe(`${first.value}\n`)
  expect(statSync(file).mode & 0o777).toBe(0o600)
  expect(await stored()).not.toContain(first.value)
})

test('with DATABASE_URL, it is a row until OPSPILOT_SECRET takes it over', async () => {
  const { resolve, file, stored, databaseUrl } = await setUp()
  const [first, second] = await Promise.all([resolve({ databaseUrl }), resolve({ databaseUrl })])
  expect(second).toEqual({ source: 'database', value: first.value })
  expect(existsSync(file)).toBe(false)

  await resolve({ databaseUrl, secret: first.value })
  expect(await stored()).not.toContain(first.value)
})

test('any secret but the first is refused, and leaves no trace', async () => {
  const { resolve, file, stored, databaseUrl } = await setUp()
  const { value } = await resolve()
  const before = await stored()
  rmSync(file)

  for (const settings of [{}, { databaseUrl }, { secret: 'x'.repeat(32) }]) {
    await expect(resolve(settings)).rejects.toThrow('set up with another secret')
  }
  expect(existsSync(file)).toBe(false)
  expect(await stored()).toEqual(before)
  expect(await resolve({ secret: value })).toEqual({ source: 'environment', value })
})
