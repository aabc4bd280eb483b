import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import path from 'node:path'
import { freePort } from '@/lib/runtime/free-port'
import { throwawayPostgres } from '@/test/throwaway-postgres'
import { expect, test } from './support/fixtures'
import { createKey } from './support/product'

const pidFile = (product) => path.join(product.home, 'postgres', 'data', 'postmaster.pid')
const databaseRuns = (product) => existsSync(pidFile(product))
const consolePid = (server) => Number(execFileSync('pgrep', ['-P', String(server.pid)]))

const statusOf = (url, key = '') =>
  fetch(`${url}/api/v1/incidents`, { headers: { authorization: `Bearer ${key}` } }).then(
    (response) => response.status,
    () => 'down',
  )

async function runDemo(url, key) {
  const headers = { authorization: `Bearer ${key}` }
  const response = await fetch(`${url}/api/v1/scenarios/db-pool-exhausted/runs`, { method: 'POST', headers })
  const { incidentId } = await response.json()
  return async (at = url) => (await fetch(`${at}/api/v1/incidents/${incidentId}`, { headers })).json()
}

function expectOneLine(result, text) {
  expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(/^error: .*\n$/) })
  expect(result.stderr).toContain(text)
}

test('help exits with 0, and bad usage with 2', async ({ product }) => {
  for (const command of ['', 'start', 'worker', 'diagnose', 'keys', 'keys create', 'keys list']) {
    const result = await product.launch(`${command} --help`.trim().split(' ')).finished
    expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining('Usage: opspilot'), stderr: '' })
  }
  for (const args of [[], ['launch'], ['diagnose'], ['keys', 'create', 'ci', '--role', 'owner']]) {
    expect(await product.launch(args).finished).toMatchObject({ code: 2, stdout: '' })
  }
})

test('a port in use gets one line, and starts no database', async ({ product }) => {
  const other = createServer().listen(product.port, '127.0.0.1')
  await once(other, 'listening')
  const result = await product.launch(['start']).finished.finally(() => other.close())
  expectOneLine(result, `Port ${product.port} is in use`)
  expect(databaseRuns(product)).toBe(false)
})

test('a bad setting gets one line that names it', async ({ product }) => {
  const start = (settings) => product.launch(['start'], settings).finished
  expectOneLine(await start({ PORT: 'eighty' }), 'PORT: must be a whole number')
  expectOneLine(await start({ DATABASE_URL: 'mysql://localhost/ops' }), 'DATABASE_URL: must look like')

  const unreachable = await start({
    DATABASE_URL: `postgres://ops:hunter2@127.0.0.1:${await freePort('127.0.0.1')}/ops`,
  })
  expectOneLine(unreachable, 'DATABASE_URL: cannot connect')
  expect(unreachable.stderr).not.toContain('hunter2')

  const file = path.join(product.home, 'opspilot.yaml')
  writeFileSync(file, 'environments:\n  prod:\n    services:\n      api: { mode: yolo }\n')
  expectOneLine(await start({}), `${file}: environments.prod.services.api.mode`)
  expectOneLine(await start({ OPSPILOT_HOME: file }), 'OPSPILOT_HOME: cannot use')
})

for (const signal of ['SIGTERM', 'SIGINT']) {
  test(`${signal} stops the console and the database`, async ({ product }) => {
    const server = await product.start()
    expect(server.link).toMatch(new RegExp(`^${product.url}/setup\\?token=\\w+$`))
    const child = consolePid(server)

    expect(await server.stop(signal)).toMatchObject({ code: 0, stderr: '' })
    expect(() => process.kill(child, 0)).toThrow('ESRCH')
    expect(databaseRuns(product)).toBe(false)
  })
}

test('keys are made with the server down or up, and outlive a restart', async ({ product }) => {
  const early = await Promise.all([
    createKey(product.settings, 'admin'),
    createKey(product.settings, 'ingest'),
  ])
  expect(databaseRuns(product)).toBe(false)

  const server = await product.start()
  const late = await product.launch(['keys', 'create', 'late', '--role', 'viewer']).finished
  expect(late).toEqual({ code: 0, stdout: expect.stringMatching(/^opk_\w+\n$/), stderr: '' })
  const statuses = () => Promise.all([...early, late.stdout.trim()].map((key) => statusOf(product.url, key)))
  expect(await statuses()).toEqual([200, 403, 200])

  await server.stop()
  const listed = JSON.parse((await product.launch(['keys', 'list', '--json']).finished).stdout)
  await product.launch(['keys', 'revoke', listed.find(({ name }) => name === 'late').id]).finished
  await product.start()
  expect(await statuses()).toEqual([200, 403, 401])
})

test('a fix cut short by kill -9 is finished after a restart', async ({ product }) => {
  const key = await createKey(product.settings, 'responder')
  const server = await product.start()
  const incident = await runDemo(product.url, key)
  const firstAction = async () => (await incident()).actions[0]?.status
  await expect.poll(firstAction, { intervals: [100], timeout: 60_000 }).toMatch(/running|succeeded/)

  const databasePid = parseInt(readFileSync(pidFile(product), 'utf8'))
  await server.stop('SIGKILL')
  expect(await statusOf(product.url)).toBe('down')
  process.kill(databasePid, 'SIGKILL')

  await product.start()
  await expect.poll(async () => (await incident()).outcome?.result, { timeout: 60_000 }).toBe('recovered')
})

test('start fails and cleans up when the console dies', async ({ product }) => {
  const server = await product.start()
  process.kill(consolePid(server), 'SIGKILL')
  expect(await server.finished).toMatchObject({ code: 1, stderr: 'error: The console stopped (SIGKILL).\n' })
  expect(databaseRuns(product)).toBe(false)
})

test('two servers and a worker share one DATABASE_URL with no more set-up', async ({ product }) => {
  const postgres = await throwawayPostgres()
  const settings = { ...product.settings, DATABASE_URL: postgres.url }
  const otherPort = await freePort('127.0.0.1')
  const worker = product.launch(['worker'], settings)
  try {
    const [one, other] = await Promise.all([
      product.start(settings),
      product.start({
        ...settings,
        PORT: String(otherPort),
        OPSPILOT_HOME: path.join(product.home, 'other'),
      }),
      worker.firstLine,
    ])
    expect(new URL(other.link).search).toBe(new URL(one.link).search)

    const incident = await runDemo(product.url, await createKey(settings, 'responder'))
    const result = async () => (await incident(`http://localhost:${otherPort}`)).outcome?.result
    await expect.poll(result, { timeout: 60_000 }).toBe('recovered')

    for (const stopped of await Promise.all([one.stop(), other.stop(), worker.stop()])) {
      expect(stopped).toMatchObject({
        code: 0,
        stderr: expect.stringContaining('secret is kept in the database'),
      })
    }
    expect(existsSync(path.join(product.home, 'postgres'))).toBe(false)
  } finally {
    await postgres.release()
  }
})

test('pages come with security headers', async ({ page }) => {
  const headers = (await page.goto('/incidents')).headers()
  expect(headers['content-security-policy']).toContain("frame-ancestors 'none'")
  expect(headers['content-security-policy']).not.toContain('unsafe-eval')
  expect(headers['x-content-type-options']).toBe('nosniff')
})
