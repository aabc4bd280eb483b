import { expect, it } from 'vitest'
import { maskText } from '@/lib/domain/masking'
import { demoWorld } from '@/test/demo-world'

async function start(name = 'db-pool-exhausted', options = {}) {
  const demo = await demoWorld(name, options)
  return { ...demo, read: async (tool, input) => (await demo.context.tools.read(tool, input)).rows }
}

it('has fresh samples for a short watch, and none from the future', async () => {
  const { read, clock } = await start('slow-sql', { startMs: 1_800_000_000_400 })
  const period = { fromMs: clock.nowMs(), toMs: clock.nowMs() + 60_000 }
  await clock.sleep(3000)
  const seconds = [1_800_000_001, 1_800_000_002, 1_800_000_003]
  expect((await read('metrics', { period }))[0].points.map(([second]) => second)).toEqual(seconds)
  expect([...new Set((await read('slow-queries', { period })).map(({ atMs }) => atMs / 1000))]).toEqual(
    seconds,
  )
})

it('bounds what a long period gives, and says so where that leaves rows out', async () => {
  const { read, context, clock } = await start()
  await clock.sleep(30 * 86_400_000)
  const period = { fromMs: 0, toMs: clock.nowMs() }
  expect((await read('metrics', { period }))[0].points.length).toBeLessThanOrEqual(601)
  expect(await context.tools.read('logs', { period })).toMatchObject({ status: 'ok', truncated: true })
})

it.each(['logs', 'spans'])('gives the same %s however a period is cut up', async (tool) => {
  const { read, symptoms } = await start()
  const { fromMs, toMs } = symptoms.window
  const cutMs = toMs - 123_456
  const early = await read(tool, { period: { fromMs, toMs: cutMs } })
  const late = await read(tool, { period: { fromMs: cutMs + 0.001, toMs } })
  expect([...early, ...late]).toEqual(await read(tool, { period: symptoms.window }))
})

it('does not rewrite the past when the world is fixed', async () => {
  const { read, symptoms, actuator, clock } = await start()
  const past = () =>
    Promise.all(['metrics', 'logs', 'slow-queries'].map((tool) => read(tool, { period: symptoms.window })))
  const before = await past()
  await clock.sleep(1000)
  const target = { kind: 'config', service: 'order-service', key: 'db.pool.maxSize' }
  const expectedVersion = (await actuator.inspect(target)).version
  await actuator.write({ target, value: '50', percent: 100, expectedVersion, idempotencyKey: 'a' })
  expect(await past()).toEqual(before)
  expect(await read('probe', { service: 'order-service' })).toMatchObject([{ ok: true }])
})

it('nests every span in its parent', async () => {
  const { read, clock } = await start()
  const spans = await read('spans', { period: { fromMs: 0, toMs: clock.nowMs() } })
  const byId = new Map(spans.map((span) => [span.spanId, span]))
  expect(byId.size).toBe(spans.length)
  const end = (span) => span.startMs + span.durationMs
  const stray = spans.filter((span) => {
    const parent = byId.get(span.parentSpanId ?? span.spanId)
    return parent?.traceId !== span.traceId || span.startMs < parent.startMs || end(span) > end(parent) + 0.01
  })
  expect(stray).toEqual([])
})

it('shows the limit of the pool being hit in logs, metrics and the probe', async () => {
  const { read, symptoms } = await start()
  const timeouts = (period) => read('logs', { period, contains: 'Connection is not available' })
  expect(await timeouts(symptoms.baseline)).toEqual([])
  expect((await timeouts(symptoms.window))[0].message).toMatch(/total=8, active=8, idle=0, waiting=\d+/)
  const [active] = await read('metrics', { period: symptoms.window, names: ['db_pool_connections_active'] })
  expect(active.points[0][1]).toBeGreaterThan(8)
  expect(active.points.at(-1)[1]).toBe(8)
  expect(await read('probe', { service: 'order-service' })).toMatchObject([{ ok: false }])
  expect(await read('probe', { service: 'absent' })).toEqual([])
})

it.each(['db-pool-exhausted', 'wrong-fix'])(
  'leaks a secret in the logs of %s, of a form that is masked',
  async (name) => {
    const { read, symptoms } = await start(name)
    const [{ message }] = await read('logs', { period: symptoms.window, contains: 'demo-only' })
    expect(maskText(message)).not.toContain('demo-only')
  },
)

it('leaves out the tools that a scenario withholds', async () => {
  const { environment } = await start('thin-evidence')
  expect(Object.keys(environment.connectors[0].tools)).toEqual(['metrics', 'changes', 'topology'])
})
