import { describe, expect, it } from 'vitest'
import { testContext } from '@/test/agent-context'
import { connectorOf, minute, series, symptoms } from '@/test/telemetry'
import { impactMapping } from '.'

async function mapped(connectors, reported = {}) {
  const context = testContext({ connectors })
  return { ...(await impactMapping({ ...symptoms, ...reported }, context)), evidence: context.evidence }
}

describe('impact-mapping', () => {
  it('does not call a service measured on the word of an alert', async () => {
    const metrics = [series('cart', 'latency', [100, 100])]
    const { affected, facts } = await mapped([connectorOf({ metrics })], {
      alerts: [{ name: 'Slow', service: 'cart' }],
    })
    expect(affected).toEqual([{ service: 'cart', endpoints: [], basis: 'reported' }])
    expect(facts).toEqual([])
  })

  it('states no fact without stored evidence, and stores none that it does not state', async () => {
    const metrics = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => series(name, 'latency', [100, 900]))
    const { facts, evidence } = await mapped([connectorOf({ metrics })])
    expect(facts).toHaveLength(4)
    expect(facts).toEqual(evidence.map(({ id, summary }) => ({ text: summary, evidenceIds: [id] })))
  })

  it('does not take a change in traffic for harm', async () => {
    const { affected } = await mapped([connectorOf({ metrics: [series('cart', 'traffic', [100, 900])] })])
    expect(affected).toEqual([])
  })

  it('does not take a failed source for good health', async () => {
    const broken = { name: 'prometheus', tools: { metrics: () => Promise.reject(new Error('it is down')) } }
    const { gaps, affected } = await mapped([broken], { service: 'cart' })
    expect(gaps).toContainEqual({
      tool: 'metrics',
      kind: 'failed',
      detail: expect.stringContaining('it is down'),
    })
    expect(affected).toMatchObject([{ service: 'cart', basis: 'reported' }])
  })

  it('does not pass off part of the window as a healthy baseline', async () => {
    const whole = series('cart', 'latency', [100, 900])
    const metrics = [{ ...whole, points: whole.points.filter(([seconds]) => seconds * 1000 >= minute(0)) }]
    expect((await mapped([connectorOf({ metrics })])).vitals).toMatchObject([{ baselineSamples: 0 }])
  })
})
