import { setTimeout as sleep } from 'node:timers/promises'
import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { endSession } from '@/lib/services/accounts/end-session'
import { reportComplaint } from '@/lib/services/complaints/report'
import { appendEvent, bySystem } from '@/lib/services/timeline/append'
import { call, keyHeaders, serve } from '@/test/api'
import { asRole, testInstallation } from '@/test/installation'
import { setUpAdmin, signedIn } from '@/test/people'
import { HEARTBEAT_MS } from './event-stream'

let installation
let viewer
let incidentId
let leave
beforeEach(async () => {
  installation = await testInstallation()
  serve(installation)
  viewer = await keyHeaders(installation, 'viewer')
  incidentId = (await reportComplaint(asRole(installation, 'admin'), { text: 'Orders fail' })).incidentId
  leave = new AbortController()
  // Heartbeats are held back, or their look at the table would hide a lost notification.
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
})
afterEach(async () => {
  leave.abort()
  vi.useRealTimers()
  vi.restoreAllMocks()
  await installation.close()
})

const append = (text = 'Looking') =>
  installation.db.$transaction((tx) => appendEvent(tx, incidentId, { kind: 'progress', by: bySystem, text }))
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1)

async function until(holds) {
  while (!(await holds())) await sleep(20)
}

const listeners = () => installation.db.$queryRaw`
  SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN %' AND state = 'idle'`
const untilListeners = (count) => until(async () => (await listeners()).length === count)

async function follow(headers = viewer, query = '') {
  const response = await call('GET', `/api/v1/incidents/${incidentId}/events${query}`, {
    headers,
    signal: leave.signal,
  })
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader()
  const client = { response, reader, text: '', ended: false }
  client.ids = () => [...client.text.matchAll(/^id: (\d+)$/gm)].map(([, id]) => Number(id))
  client.has = (seq) => until(() => client.ids().includes(seq))
  void (async () => {
    for (let read = await reader.read(); !read.done; read = await reader.read()) client.text += read.value
    client.ended = true
  })()
  return client
}

it('sends every event once and in order to all viewers, over one connection', async () => {
  const appending = Promise.all(upTo(30).map(() => append()))
  const clients = await Promise.all(upTo(10).map(() => follow()))
  await appending
  for (const client of clients) {
    await client.has(31)
    expect(client.ids()).toEqual(upTo(31))
  }
  await untilListeners(1)
  expect(clients[0].response.headers.get('cache-control')).toContain('no-transform')
})

it("keeps an event's text inside its own frame", async () => {
  const client = await follow()
  await append('one\n\nid: 99\ndata: two')
  await client.has(2)
  expect(client.ids()).toEqual([1, 2])
  expect(JSON.parse(/^id: 2\ndata: (.*)$/m.exec(client.text)[1]).text).toBe('one\n\nid: 99\ndata: two')
})

it('resumes after Last-Event-ID, or else after the query', async () => {
  await Promise.all([append(), append(), append()])
  const clients = [
    await follow(viewer, '?after=1'),
    await follow({ ...viewer, 'last-event-id': '3' }, '?after=1'),
  ]
  await append()
  await Promise.all(clients.map((client) => client.has(5)))
  expect(clients.map((client) => client.ids())).toEqual([
    [2, 3, 4, 5],
    [4, 5],
  ])
})

it('catches up after the database drops its connection', async () => {
  const client = await follow()
  await untilListeners(1)
  const [{ pid }] = await listeners()
  await installation.db.$executeRaw`SELECT pg_terminate_backend(${pid}::int, 5000)`
  await append()
  await client.has(2)
  await append()
  await client.has(3)
  expect(client.ids()).toEqual([1, 2, 3])
})

it('stays open through a failed read, and catches up at the next heartbeat', async () => {
  const log = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const client = await follow()
  await untilListeners(1)
  await installation.db.$executeRaw`ALTER TABLE "ApiKey" RENAME TO "Misplaced"`
  await append()
  await until(() => log.mock.calls.length > 0)
  await installation.db.$executeRaw`ALTER TABLE "Misplaced" RENAME TO "ApiKey"`
  vi.advanceTimersByTime(HEARTBEAT_MS)
  await client.has(2)
  expect(client.text).toContain(': heartbeat\n\n')
})

it('lets go of the connection when the last client leaves, either way', async () => {
  const [first, second] = [await follow(), await follow()]
  await untilListeners(1)
  await first.reader.cancel()
  await append()
  await second.has(2)
  leave.abort()
  await untilListeners(0)
  expect(vi.getTimerCount()).toBe(0)
})

it('sends nothing more to a revoked key', async () => {
  const client = await follow()
  await installation.db.apiKey.updateMany({ data: { revokedAt: new Date() } })
  await append()
  await until(() => client.ended)
  expect(client.ids()).toEqual([1])
})

it('ends at the next heartbeat after sign-out', async () => {
  await setUpAdmin(installation)
  const { headers } = await signedIn(installation, 'on-call', 'viewer')
  const client = await follow(headers)
  await untilListeners(1)
  await endSession(installation, new Headers(headers))
  vi.advanceTimersByTime(HEARTBEAT_MS)
  await until(() => client.ended)
  await untilListeners(0)
  expect(client.ids()).toEqual([1])
})
