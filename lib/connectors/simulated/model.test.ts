import { describe, expect, it } from 'vitest'
import { demoWorld } from '@/test/demo-world'

const config = (service, key) => ({ kind: 'config', service, key })
const release = (service) => ({ kind: 'release', service })
const replicas = (service) => ({ kind: 'replicas', service })
const mean = (values) => values.reduce((total, value) => total + value) / values.length

async function start(name, options) {
  const { symptoms, context, actuator, clock } = await demoWorld(name, options)
  const read = async (tool, input) => (await context.tools.read(tool, input)).rows
  async function vitals(service, period) {
    const rows = await read('metrics', { period, services: [service] })
    const level = (signal) => mean(rows.find((row) => row.signal === signal).points.map(([, value]) => value))
    return { latency: level('latency'), errors: level('errors') }
  }
  async function nextSeconds(seconds) {
    const fromMs = clock.nowMs() + 1
    await clock.sleep(seconds * 1000)
    return { fromMs, toMs: clock.nowMs() }
  }
  const watch = async (service, seconds = 30) => vitals(service, await nextSeconds(seconds))
  return {
    symptoms,
    actuator,
    read,
    watch,
    nextSeconds,
    async set(target, value, percent = 100) {
      const { version } = await actuator.inspect(target)
      await actuator.write({ target, value, percent, expectedVersion: version, idempotencyKey: version })
    },
    async unwell() {
      const period = await nextSeconds(10)
      const unwell = []
      for (const { service } of await read('metrics', { period, signals: ['errors'] })) {
        const [before, now] = [await vitals(service, symptoms.baseline), await vitals(service, period)]
        if (now.latency > before.latency * 1.3 || now.errors > before.errors + 0.005) unwell.push(service)
      }
      return unwell
    },
  }
}

const stories = {
  'db-pool-exhausted': {
    broken: ['storefront', 'payment-service', 'order-service'],
    wrong: [
      [release('payment-service'), '5.2.0'],
      [replicas('order-service'), '4'],
      [config('order-service', 'db.pool.maxSize'), '12'],
      [config('order-service', 'db.pool.maxSize'), 'many'],
      [config('order-service', 'http.client.retries'), '50'],
    ],
    right: [config('order-service', 'db.pool.maxSize'), '50'],
  },
  'slow-sql': {
    broken: ['edge-gateway', 'product-page', 'review-service'],
    wrong: [
      [config('pricing-service', 'rates.api.token'), 'demo-only-token-old'],
      [replicas('review-service'), '12'],
      [config('review-service', 'db.pool.maxSize'), '200'],
    ],
    right: [config('review-service', 'cache.reads.enabled'), 'true'],
  },
  'thin-evidence': {
    broken: ['mobile-api', 'search-service', 'ranking-service'],
    wrong: [
      [config('profile-service', 'avatars.rounded'), 'false'],
      [replicas('search-service'), '6'],
      [replicas('ranking-service'), '4'],
      [replicas('ranking-service'), '0'],
    ],
    right: [replicas('ranking-service'), '6'],
  },
  'wrong-fix': {
    broken: ['storefront', 'checkout-api', 'invoice-service'],
    wrong: [
      [config('shipping-service', 'quotes.cache.seconds'), '60'],
      [replicas('invoice-service'), '6'],
      [release('invoice-service'), '2.14.3'],
    ],
  },
}

describe.each(Object.entries(stories))('%s', (name, { broken, wrong }) => {
  it('stays broken when left alone', async () => {
    const world = await start(name)
    expect(await world.unwell()).toEqual(broken)
    await world.nextSeconds(86_400)
    expect(await world.unwell()).toEqual(broken)
  })

  it.each(wrong)('stays broken when %j becomes %s', async (target, value) => {
    const world = await start(name)
    await world.set(target, value)
    expect(await world.unwell()).toEqual(broken)
  })
})

it.each(Object.entries(stories).filter(([, { right }]) => right))(
  '%s heals under the right fix',
  async (name, { right }) => {
    const world = await start(name)
    await world.set(...right)
    expect(await world.unwell()).toEqual([])
  },
)

it('knows services and keys only by the parts that they play', async () => {
  const world = await start('db-pool-exhausted', {
    rename: { 'order-service': 'alpha', 'db.pool.maxSize': 'knob' },
  })
  expect(await world.unwell()).toContain('alpha')
  await world.set(config('alpha', 'knob'), '50')
  expect(await world.unwell()).toEqual([])
})

it.each([10, 50, 90])('heals %i percent under a canary of that size', async (percent) => {
  const world = await start('slow-sql')
  const before = await world.watch('review-service', 300)
  await world.set(...stories['slow-sql'].right, percent)
  const during = await world.watch('review-service', 300)
  await world.set(...stories['slow-sql'].right)
  const after = await world.watch('review-service', 300)
  for (const vital of ['latency', 'errors']) {
    expect((before[vital] - during[vital]) / (before[vital] - after[vital])).toBeCloseTo(percent / 100, 1)
  }
})

it('gets much worse at once on a release older than the schema, and goes back when that is undone', async () => {
  const world = await start('wrong-fix')
  const before = await world.watch('invoice-service')
  await world.set(release('invoice-service'), '2.14.3')
  expect((await world.watch('invoice-service', 1)).errors).toBeGreaterThan(before.errors * 3)
  expect(
    await world.read('logs', { period: await world.nextSeconds(60), contains: 'does not exist' }),
  ).not.toEqual([])
  await world.set(release('invoice-service'), '2.15.0')
  expect((await world.watch('invoice-service')).errors).toBeCloseTo(before.errors, 1)
})

describe('the slow statement', () => {
  const statement = async (world) =>
    (await world.read('slow-queries', { period: await world.nextSeconds(1) })).find(({ query }) =>
      query.includes('FROM reviews'),
    )
  const build = (world, ddl, database = 'catalog') =>
    world.actuator.manualWorkDone({
      type: 'create_index',
      service: 'review-service',
      database,
      table: 'reviews',
      ddl,
      undoDdl: '',
    })

  it('runs less often behind the cache, but no faster', async () => {
    const world = await start('slow-sql')
    const before = await statement(world)
    await world.set(...stories['slow-sql'].right)
    const after = await statement(world)
    expect(after.calls).toBeLessThan(before.calls / 10)
    expect(after.meanMs).toBeGreaterThan(1000)
    expect(after).toMatchObject({
      rowsExamined: 4_800_000,
      plan: expect.stringContaining('Seq Scan on reviews'),
    })
  })

  it.each([
    'CREATE INDEX CONCURRENTLY IF NOT EXISTS i ON reviews (product_id, created_at DESC);',
    'create index on "public"."reviews" using btree ("product_id")',
  ])('is made fast by %s', async (ddl) => {
    const world = await start('slow-sql')
    await build(world, ddl)
    const after = await statement(world)
    expect(after.meanMs).toBeLessThan(5)
    expect(after).toMatchObject({ rowsExamined: 20, plan: expect.stringContaining('Index Scan') })
    expect(await world.unwell()).toEqual([])
  })

  it.each([
    ['CREATE INDEX i ON reviews (created_at, product_id)', 'catalog'],
    ['CREATE INDEX i ON ratings (product_id)', 'catalog'],
    ['CREATE INDEX i ON reviews (product_id)', 'orders'],
    ['VACUUM reviews', 'catalog'],
  ])('is not helped by %s in %s', async (ddl, database) => {
    const world = await start('slow-sql')
    await build(world, ddl, database)
    expect((await statement(world)).meanMs).toBeGreaterThan(1000)
  })
})
