import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { configSchema } from '@/lib/domain/config'
import { loadSkillParams } from '@/lib/runtime/load-skill-params'
import { testContext } from '@/test/agent-context'
import { alertFusion } from '.'
import { groupAlerts } from './group-alerts'
import { readFusionParams } from './params'
import { symptomsOfAlerts, symptomsOfComplaint } from './symptoms'

const nowMs = Date.UTC(2026, 0, 15, 12)
const params = readFusionParams(loadSkillParams())
const config = configSchema.parse({
  environments: { eu: { match: { region: 'eu' } }, us: { match: { region: 'us' } } },
})
const group = (alerts, open = []) => groupAlerts(alerts, { open, config, params, nowMs })

function alert(fields = {}) {
  const defaults = { fingerprint: 'f', name: 'Errors', service: 'cart', severity: 'warning', summary: null }
  return { ...defaults, labels: {}, startsAtMs: nowMs - 1000, incidentId: null, ...fields }
}

it('keeps environments, clusters and namespaces apart', () => {
  const places = [
    { region: 'eu' },
    { region: 'us' },
    { region: 'eu', cluster: 'b' },
    { region: 'eu', namespace: 'b' },
    {},
  ]
  const groups = group(places.map((labels) => alert({ labels })))
  expect(groups.map(({ environment }) => environment)).toEqual(['eu', 'us', 'eu', 'eu', null])
})

it('puts each alert in exactly one group', async () => {
  const any = fc.record({
    service: fc.constantFrom('cart', 'pay', null),
    name: fc.constantFrom('Errors', 'Slow'),
    incidentId: fc.constantFrom('open', 'closed', null),
  })
  await fc.assert(
    fc.property(fc.array(any), (fields) => {
      const alerts = fields.map((each, index) => alert({ ...each, fingerprint: String(index) }))
      const grouped = group(alerts, [{ id: 'open', fusionKeys: [], lastAlertAtMs: 0 }]).flatMap(
        (each) => each.alerts,
      )
      expect(grouped.toSorted((a, b) => a.fingerprint - b.fingerprint)).toEqual(alerts)
    }),
    { seed: 1 },
  )
})

it('joins a recent incident but not a stale one, unless the alert was part of it', () => {
  const [{ key }] = group([alert()])
  const stale = [{ id: 'one', fusionKeys: [key], lastAlertAtMs: nowMs - params.joinWithinMs - 1 }]
  expect(group([alert({ name: 'Slow' })], [{ ...stale[0], lastAlertAtMs: nowMs }])[0].joins).toBe('one')
  expect(group([alert()], stale)[0].joins).toBeNull()
  expect(group([alert({ incidentId: 'one' })], stale)[0].joins).toBe('one')
})

it('keeps the worst severity when there are more alerts than are shown', async () => {
  const alerts = [...Array(params.maxAlerts * 2).fill(alert()), alert({ name: 'Down', severity: 'critical' })]
  const symptoms = symptomsOfAlerts(group(alerts)[0], params, nowMs)
  const { severity, timeline } = await alertFusion(symptoms, testContext())
  expect(symptoms.alerts).toHaveLength(params.maxAlerts)
  expect(severity).toBe('critical')
  expect(timeline.map(({ text }) => text)).toEqual(['Down fired on cart', 'Errors fired on cart (49 alerts)'])
})

it('stores neither alerts nor complaints as evidence', async () => {
  const context = testContext()
  const symptoms = {
    ...symptomsOfComplaint({ text: 'Orders fail' }, params, nowMs),
    alerts: [{ name: 'Errors' }],
  }
  expect((await alertFusion(symptoms, context)).timeline).toHaveLength(2)
  expect(context.evidence).toEqual([])
})

it('never looks into the future', () => {
  const { window } = symptomsOfAlerts(group([alert({ startsAtMs: nowMs + 86_400_000 })])[0], params, nowMs)
  expect(window).toEqual({ fromMs: nowMs - params.lookbackMs, toMs: nowMs })
})
