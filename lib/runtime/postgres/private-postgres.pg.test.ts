import { once } from 'node:events'
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { temporaryFolder } from '@/test/temporary-folder'
import { runSql } from '@/test/throwaway-postgres'
import { accountFor } from './account'
import { embeddedFolder } from './binaries'
import { joinPrivatePostgres } from './private-postgres'

const dataFile = (home, name) => path.join(home, 'postgres', 'data', name)
const serverPid = (home) => parseInt(readFileSync(dataFile(home, 'postmaster.pid'), 'utf8'))
const isRunning = (home) => existsSync(dataFile(home, 'postmaster.pid'))

test('users that arrive together share one server, and the last to leave stops it', async () => {
  const home = temporaryFolder()
  const [first, second, third] = await Promise.all([1, 2, 3].map(() => joinPrivatePostgres(home)))
  expect([second.url, third.url]).toEqual([first.url, first.url])

  await first.release()
  expect(await runSql(second.url, 'SELECT 1 AS one')).toEqual([{ one: 1 }])
  await Promise.all([second.release(), third.release()])
  expect(isRunning(home)).toBe(false)
})

test('it listens on loopback, needs its password, and leaves the home private', async () => {
  const home = temporaryFolder()
  const { url, release } = await joinPrivatePostgres(home)
  onTestFinished(release)

  expect(await runSql(url, 'SHOW listen_addresses')).toEqual([{ listen_addresses: '127.0.0.1' }])
  const guess = Object.assign(new URL(url), { password: 'postgres' })
  await expect(runSql(guess.href, 'SELECT 1')).rejects.toThrow('password authentication failed')
  const modes = ['.', 'postgres', 'database-url'].map((name) => statSync(path.join(home, name)).mode & 0o777)
  expect(modes).toEqual([0o700, 0o700, 0o600])
})

test('a server that is killed while in use comes back with its data', async () => {
  const home = temporaryFolder()
  const { url, release } = await joinPrivatePostgres(home)
  await runSql(url, 'CREATE TABLE kept AS SELECT 7 AS n')
  const killed = serverPid(home)
  process.kill(killed, 'SIGKILL')

  await vi.waitFor(async () => expect(await runSql(url, 'TABLE kept')).toEqual([{ n: 7 }]), 45_000)
  expect(serverPid(home)).not.toBe(killed)
  await release()
  expect(isRunning(home)).toBe(false)
})

test('it moves to another port when its own has been taken', async () => {
  const home = temporaryFolder()
  const before = await joinPrivatePostgres(home)
  await before.release()
  const other = createServer((socket) => socket.destroy()).listen(
    Number(new URL(before.url).port),
    '127.0.0.1',
  )
  onTestFinished(() => other.close())
  await once(other, 'listening')

  const after = await joinPrivatePostgres(home)
  onTestFinished(after.release)
  expect(after.url).not.toBe(before.url)
  expect(await runSql(after.url, 'SELECT 1 AS one')).toEqual([{ one: 1 }])
})

test('data whose major version is gone is refused plainly', async () => {
  const home = temporaryFolder()
  await (await joinPrivatePostgres(home)).release()
  writeFileSync(dataFile(home, 'PG_VERSION'), '99\n')
  await expect(joinPrivatePostgres(home)).rejects.toThrow('needs PostgreSQL 99, which was not found')
})

test('data made by the npm package’s PostgreSQL stays with it, whatever else is installed', async () => {
  const home = temporaryFolder()
  vi.stubEnv('PATH', `${embeddedFolder(accountFor(home))}${path.delimiter}${process.env.PATH}`)
  const first = await joinPrivatePostgres(home).finally(() => vi.unstubAllEnvs())
  await first.release()

  const { url, release } = await joinPrivatePostgres(home)
  onTestFinished(release)
  expect(await runSql(url, 'SHOW server_version')).toEqual([
    { server_version: expect.stringMatching(process.platform === 'darwin' ? /^18\./ : /^19\./) },
  ])
})
