import { expect, it } from 'vitest'
import { demoWorld } from '@/test/demo-world'
import { simulatedEnvironment } from '.'

const pool = { kind: 'config', service: 'order-service', key: 'db.pool.maxSize' }
const replicas = { kind: 'replicas', service: 'order-service' }
const release = { kind: 'release', service: 'payment-service' }

async function start() {
  const demo = await demoWorld('db-pool-exhausted')
  const { actuator, context, clock, symptoms } = demo
  const writeOf = async (target, value, idempotencyKey, percent = 100) => {
    const expectedVersion = (await actuator.inspect(target)).version
    return { target, value, percent, expectedVersion, idempotencyKey }
  }
  const period = () => ({ fromMs: symptoms.window.toMs, toMs: clock.nowMs() })
  return {
    ...demo,
    writeOf,
    write: async (...given) => actuator.write(await writeOf(...given)),
    newChanges: async () => (await context.tools.read('changes', { period: period() })).rows,
  }
}

it('shows each target with its history', async () => {
  const { actuator } = await start()
  const state = { writtenBy: null, live: true }
  expect(await actuator.inspect(pool)).toMatchObject({
    ...state,
    value: '8',
    previous: '50',
    supportsCanary: true,
  })
  expect(await actuator.inspect(release)).toMatchObject({
    ...state,
    value: '5.2.1',
    previous: '5.2.0',
    supportsCanary: false,
  })
  expect(await actuator.inspect(replicas)).toMatchObject({
    ...state,
    value: '2',
    previous: null,
    supportsCanary: false,
  })
})

it.each([
  { ...pool, key: 'absent' },
  { ...pool, key: 'constructor' },
  { ...replicas, service: 'absent' },
])('has no target %j', async (target) => {
  const { actuator } = await start()
  expect(await actuator.inspect(target)).toBeNull()
  const write = { target, value: '1', percent: 100, expectedVersion: '1', idempotencyKey: 'a' }
  expect(await actuator.write(write)).toEqual({ status: 'conflict' })
})

it('records a write, also as a change, for every process that shares the store', async () => {
  const { store, clock, writeOf, actuator, newChanges } = await start()
  const other = await simulatedEnvironment(store, clock)
  const { version } = await other.actuator.write(await writeOf(pool, '50', 'a'))
  expect(await actuator.inspect(pool)).toMatchObject({ value: '50', previous: '8', version, writtenBy: 'a' })
  expect(await newChanges()).toEqual([
    { ...pool, atMs: clock.nowMs(), from: '8', to: '50', author: 'opspilot' },
  ])
})

it('lets one of two racing writes to a target win', async () => {
  const { actuator, writeOf, newChanges } = await start()
  const writes = [await writeOf(pool, '50', 'a'), await writeOf(pool, '30', 'b')]
  const answers = await Promise.all(writes.map(actuator.write))
  expect(answers.map(({ status }) => status)).toEqual(['written', 'conflict'])
  expect(await newChanges()).toMatchObject([{ to: '50' }])
})

it('loses neither of two racing writes to different targets', async () => {
  const { actuator, writeOf, newChanges } = await start()
  await Promise.all([await writeOf(pool, '50', 'a'), await writeOf(replicas, '3', 'b')].map(actuator.write))
  expect(await newChanges()).toMatchObject([{ to: '50' }, { kind: 'scale', to: '3' }])
})

it('refuses a stale version even when the value is the same again', async () => {
  const { actuator, writeOf, write } = await start()
  const stale = await writeOf(pool, '50', 'a')
  await write(pool, '9', 'b')
  await write(pool, '8', 'c')
  expect(await actuator.write(stale)).toEqual({ status: 'conflict' })
})

it('gives effect to a repeated key once, at the same time or after later writes', async () => {
  const { actuator, writeOf, write, newChanges } = await start()
  const repeated = await writeOf(pool, '50', 'a')
  const [first, second] = await Promise.all([actuator.write(repeated), actuator.write(repeated)])
  await write(pool, '20', 'b')
  expect([first.status, second, await actuator.write(repeated)]).toEqual(['written', first, first])
  expect(await newChanges()).toMatchObject([{ to: '50' }, { to: '20' }])
})

it('keeps the value from before a canary as the previous one through every step', async () => {
  const { actuator, write } = await start()
  const versions = new Set()
  for (const percent of [10, 50, 100]) {
    versions.add((await write(pool, '60', `step-${percent}`, percent)).version)
    expect(await actuator.inspect(pool)).toMatchObject({
      value: '60',
      previous: '8',
      writtenBy: `step-${percent}`,
    })
  }
  expect(versions.size).toBe(3)
})

it('ends a canary when the old value is written', async () => {
  const { actuator, write, newChanges } = await start()
  await write(pool, '60', 'a', 10)
  await write(pool, '8', 'b')
  expect(await actuator.inspect(pool)).toMatchObject({ value: '8', previous: '50' })
  expect(await newChanges()).toMatchObject([
    { from: '8', to: '60' },
    { from: '60', to: '8' },
  ])
})

it.each([
  [release, '5.2.0', 50, 'all at once'],
  [replicas, '4', 50, 'all at once'],
  [release, '9.9.9', 100, 'has no release 9.9.9'],
  [replicas, '2.5', 100, 'whole number'],
  [pool, '50', 0, 'share of traffic'],
])('refuses to give %j the value %s at %i percent', async (target, value, percent, message) => {
  const { write, newChanges } = await start()
  await expect(write(target, value, 'a', percent)).rejects.toThrow(message)
  expect(await newChanges()).toEqual([])
})
