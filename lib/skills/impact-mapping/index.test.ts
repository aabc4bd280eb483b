import { expect, it } from 'vitest'
import { testContext } from '@/test/agent-context'
import { connectorOf, minute, ONSET, series, symptoms, traces } from '@/test/telemetry'
import { impactMapping } from '.'

const contextOf = (telemetry) => testContext({ connectors: [connectorOf(telemetry)] })

it('gives the vitals of healthy services too', async () => {
  const metrics = [
    series('web', 'latency', [50, 50]),
    series('cart', 'errors', [0, 0.2]),
    series('cart', 'cpu', [0, 1]),
  ]
  const { vitals, affected } = await impactMapping(symptoms, contextOf({ metrics }))
  expect(vitals).toMatchObject([
    { service: 'cart', signal: 'errors', baseline: 0, current: 0.2, onsetMs: ONSET },
    { service: 'web', signal: 'latency', baseline: 50, current: 50, onsetMs: null },
  ])
  expect(affected).toEqual([{ service: 'cart', endpoints: [], basis: 'measured' }])
})

it('takes endpoints, and a topology that no connector gives, from spans', async () => {
  const spans = traces((faulty) => [
    { service: 'web', name: 'GET /', durationMs: 50 },
    { service: 'cart', name: 'POST /items', durationMs: 20, status: faulty ? 'error' : 'ok' },
    { service: 'cart', name: 'validate', durationMs: 5, status: faulty ? 'error' : 'ok' },
  ])
  const impact = await impactMapping({ ...symptoms, service: 'cart' }, contextOf({ spans }))
  expect(impact.affected).toEqual([{ service: 'cart', endpoints: ['POST /items'], basis: 'measured' }])
  expect(impact.dependencies).toEqual([{ caller: 'web', callee: 'cart' }])
  expect(impact.gaps.map(({ tool }) => tool)).toEqual(['metrics'])
})

it('thins a long chart and keeps its spike', async () => {
  const points = Array.from({ length: 24_000 }, (_, i) => [
    minute(-30) / 1000 + i / 10,
    i < 20_000 ? 100 : 900,
  ])
  points[22_222][1] = 7000
  const context = contextOf({ metrics: [{ service: 'cart', name: 'p95', signal: 'latency', points }] })
  await impactMapping(symptoms, context)
  const chart = context.evidence[0].exhibit
  expect(chart.points.length).toBeLessThanOrEqual(300)
  expect(chart.points).toContainEqual(points[22_222])
})
