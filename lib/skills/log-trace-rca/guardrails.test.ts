import { describe, expect, it } from 'vitest'
import { testContext } from '@/test/agent-context'
import { change, investigate, lines, minute, series, traces } from '@/test/telemetry'
import { logTraceRca } from '.'

const poolError =
  'ERROR Connection is not available, request timed out after 3000ms (total=8, active=8, waiting=31)'
const poolUsage = series('cart', 'saturation', [0.3, 1], { name: 'pool_usage', unit: 'ratio' })
const exhaustedPool = { logs: lines('cart', poolError), metrics: [poolUsage] }
const failing = series('cart', 'errors', [0, 0.3])
const exception = 'ERROR java.lang.NullPointerException: region is null'
const release = change('cart', { kind: 'deploy', from: '2.0.9', to: '2.1.0' })

describe('two independent sources', () => {
  it('does not confirm on one, however loud', async () => {
    const metrics = [series('cart', 'cpu', [0.2, 1]), series('cart', 'latency', [50, 9000]), failing]
    expect(await investigate({ metrics })).toMatchObject({
      verdict: 'weak',
      leader: { cause: 'cpu_saturation' },
    })
  })

  it('counts a metric derived from the logs as the logs', async () => {
    const logs = lines('cart', exception)
    expect((await investigate({ logs, metrics: [failing] })).verdict).toBe('confirmed')
    expect((await investigate({ logs, metrics: [{ ...failing, derivedFrom: 'logs' }] })).verdict).toBe('weak')
  })

  it('does not pair facts that began at different times', async () => {
    const metrics = [series('cart', 'errors', [0, 0.3], { onsetMs: minute(8) })]
    expect((await investigate({ logs: lines('cart', exception), metrics })).verdict).toBe('weak')
  })

  it('does not pair a mild rise in memory with a later error', async () => {
    const metrics = [series('cart', 'memory', [0.2, 0.45], { onsetMs: minute(0.5) })]
    const logs = lines('cart', 'ERROR pq: out of memory', minute(8))
    expect((await investigate({ logs, metrics })).verdict).toBe('weak')
  })

  it('has no parameter that lowers the number', async () => {
    const { incident } = await investigate({})
    const context = testContext()
    context.params['log-trace-rca'].verdict.minSources = 1
    await expect(logTraceRca(incident, context)).rejects.toThrow(/params\.yaml: verdict.*minSources/)
  })
})

describe("a change's timing proves nothing", () => {
  it('suspects, but does not confirm, a release that the errors do not name', async () => {
    const { verdict, leader } = await investigate({
      logs: lines('cart', exception),
      metrics: [failing],
      changes: [release],
    })
    expect(verdict).toBe('weak')
    expect(leader.cause).toBe('bad_deploy')
    expect(leader.evidence.find(({ source }) => source === 'changes').role).toBe('timing')
  })

  it.each([
    [
      'a field that every line has',
      JSON.stringify({ level: 'error', version: '2.1.0', msg: 'TypeError: x' }),
    ],
    ['a field of a plain line', 'level=error version=2.1.0 msg="TypeError: x"'],
    ['part of an address', `${exception} from 10.2.1.0`],
    ['part of another version', `${exception} in lib-2.1.0.5.jar`],
    ['on a failed call to another service', 'ERROR SocketTimeoutException: Read timed out [cart-2.1.0.jar]'],
  ])('is not swayed by a version that is %s', async (_, message) => {
    const { candidates } = await investigate({
      logs: lines('cart', message),
      metrics: [failing],
      changes: [release],
    })
    const roles = candidates.flatMap(({ evidence }) => evidence).filter(({ source }) => source === 'changes')
    expect(roles.map(({ role }) => role)).toEqual(['timing'])
  })

  it.each([
    ['has another value than the limit', [{ key: 'db.pool.maxSize', from: '50', to: '31' }]],
    ['only shares its number with the limit', [{ key: 'log.retentionDays', from: '30', to: '8' }]],
    ['set a time of the pool to that number', [{ key: 'pool.timeout', from: '30', to: '8' }]],
    ['raised the value', [{ key: 'pool.size', from: '2', to: '8' }]],
    ['came after the onset', [{ key: 'pool.size', from: '50', to: '8', atMs: minute(5) }]],
    ['was made to another service', [{ key: 'pool.size', from: '50', to: '8', service: 'web' }]],
    [
      'was undone before the onset',
      [
        { key: 'pool.size', from: '50', to: '8', atMs: minute(-5) },
        { key: 'pool.size', from: '8', to: '50' },
      ],
    ],
    [
      'fits no better than another',
      [
        { key: 'pool.one', from: '50', to: '8' },
        { key: 'pool.other', from: '20', to: '8' },
      ],
    ],
  ])('does not blame an exhausted pool on a change that %s', async (_, changes) => {
    const { leader } = await investigate({ ...exhaustedPool, changes: changes.map((c) => change('cart', c)) })
    expect(leader.cause).toBe('db_pool_exhausted')
    expect(leader.change).toBeUndefined()
  })

  it('is not swayed by a version that calm lines carry too', async () => {
    const errors = lines('cart', `[cart 2.1.0] ${exception}`)
    const calm = lines('cart', '[cart 2.1.0] INFO served')
    const verdictOn = async (logs) =>
      (await investigate({ logs, metrics: [failing], changes: [release] })).verdict
    expect(await verdictOn(errors)).toBe('confirmed')
    expect(await verdictOn([...errors, ...calm])).toBe('weak')
  })

  it.each([
    ['search.suggestions', 'ERROR redis: connection refused, attempt 3 of 3', 'timing'],
    ['render.maxWorkers', 'ERROR request rejected: no free worker (busy=3)', 'proof'],
  ])('weighs %s, lowered to 3, against %j as %s', async (key, message, role) => {
    const changes = [change('cart', { key, from: '5', to: '3' })]
    const { candidates } = await investigate({ logs: lines('cart', message), metrics: [failing], changes })
    const cited = candidates.flatMap(({ evidence }) => evidence).find(({ source }) => source === 'changes')
    expect(cited.role).toBe(role)
  })

  it('does not blame a change for a limit that was there before it', async () => {
    const changes = [change('cart', { key: 'mail.pool.size', from: '60', to: '8' })]
    const metrics = [poolUsage, series('cart', 'saturation', [8, 8], { name: 'pool_max' })]
    expect((await investigate({ ...exhaustedPool, changes })).leader.change).toBeDefined()
    expect((await investigate({ ...exhaustedPool, changes, metrics })).leader.change).toBeUndefined()
  })
})

describe('no close rival', () => {
  it('confirms neither of two faults at once', async () => {
    const { verdict, verdictReason, candidates } = await investigate({
      logs: [...lines('cart', exception), ...lines('search', exception)],
      metrics: [failing, series('search', 'errors', [0, 0.3])],
    })
    expect(verdict).toBe('weak')
    expect(verdictReason).toContain('rival')
    expect(candidates.slice(0, 2).map(({ component }) => component)).toEqual(['cart', 'search'])
  })
})

describe('alerts, complaints and topology are no evidence', () => {
  it('finds nothing in a healthy system, whatever is reported', async () => {
    const { verdict, candidates } = await investigate(
      {
        metrics: [series('cart', 'latency', [50, 50])],
        changes: [release],
        topology: [{ caller: 'web', callee: 'cart' }],
      },
      {
        alerts: [{ name: 'PoolExhausted', service: 'cart', summary: poolError }],
        complaint: { atMs: 0, text: exception },
      },
    )
    expect({ verdict, candidates }).toEqual({ verdict: 'insufficient', candidates: [] })
  })

  it('gives no confidence to a report that could not be checked', async () => {
    const { verdict, candidates } = await investigate(
      { logs: lines('web', 'INFO fine') },
      { service: 'cart' },
    )
    expect(verdict).toBe('insufficient')
    expect(candidates).toMatchObject([{ component: 'cart', cause: 'unknown', confidence: 0, evidence: [] }])
  })
})

describe('only what differs from the baseline counts', () => {
  const always = lines('cart', exception, minute(-30))

  it('ignores errors that were always there', async () => {
    expect((await investigate({ logs: always })).candidates).toEqual([])
  })

  it('does not confirm errors that it has no baseline for', async () => {
    const logs = always.filter(({ atMs }) => atMs >= minute(0))
    const { verdict, gaps } = await investigate({ logs, metrics: [failing] })
    expect(verdict).toBe('weak')
    expect(gaps).toContainEqual({
      tool: 'logs',
      kind: 'no_data',
      detail: expect.stringContaining('baseline'),
    })
  })

  it('never shows a missing baseline as a clean one', async () => {
    const { context } = await investigate({ logs: always.filter(({ atMs }) => atMs >= minute(0)) })
    expect(context.evidence).toMatchObject([
      { summary: expect.stringContaining('no baseline'), exhibit: { patterns: [{ baselineCount: null }] } },
    ])
  })
})

describe('a source that cannot be read is a gap', () => {
  it('says so, and goes on with the rest', async () => {
    const tools = {
      spans: () => Promise.reject(new Error('it is down')),
      metrics: async () => ({ rows: [poolUsage], truncated: true }),
    }
    const { gaps, leader } = await investigate(
      { logs: exhaustedPool.logs, changes: [] },
      {},
      { name: 'flaky', tools },
    )
    expect(Object.fromEntries(gaps.map(({ tool, kind }) => [tool, kind]))).toMatchObject({
      spans: 'failed',
      metrics: 'truncated',
      changes: 'no_data',
      cluster: 'not_connected',
    })
    expect(leader.cause).toBe('db_pool_exhausted')
  })
})

describe('what is stored', () => {
  it('holds no secret', async () => {
    const { context, incident, leader, ...diagnosis } = await investigate({
      logs: lines('cart', `${exception} at postgres://shop:hunter-two@db/shop?x=${'y'.repeat(900)}`),
      changes: [change('cart', { key: 'db.password', from: 'hunter-one', to: 'hunter-three' })],
    })
    expect(context.evidence.map(({ source }) => source)).toEqual(expect.arrayContaining(['logs', 'changes']))
    expect(JSON.stringify([diagnosis, context.evidence, context.said])).not.toContain('hunter')
  })

  it('is what the diagnosis cites, and no more', async () => {
    const services = Array.from({ length: 40 }, (_, i) => `service-${i}`)
    const { context, incident, candidates, ruledOut } = await investigate({
      metrics: services.map((service) => series(service, 'latency', [50, 500])),
      spans: traces((faulty) => [{ service: 'service-1', name: 'GET /', durationMs: faulty ? 500 : 50 }]),
    })
    const cited = [
      ...[...incident.facts, ...ruledOut].flatMap(({ evidenceIds }) => evidenceIds),
      ...candidates.flatMap(({ evidence }) => evidence.map(({ id }) => id)),
    ]
    expect(new Set(cited)).toEqual(new Set(context.evidence.map(({ id }) => id)))
    expect(context.evidence.length).toBeLessThan(15)
  })
})
