import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { lookUp, type Operation } from '@/lib/domain/actions'
import type { Verdict } from '@/lib/domain/diagnosis'
import type { Proposal } from '@/lib/domain/plan'
import { aCanary, aCriterion, anAction, anIndex, minutesAgo } from '@/test/remedy-inputs'
import { remedyRig } from '@/test/remedy-rig'
import { riskGuard } from '.'

const release: Operation = { type: 'rollback_release', service: 'api', from: '2', to: '1' }
const scale: Operation = { type: 'scale', service: 'api', from: '2', to: '4' }

interface Case {
  proposal?: Partial<Proposal>
  verdict?: Verdict
  profile?: Record<string, unknown>
  frozen?: string | null
  failedAtMs?: number[]
  hasActuator?: boolean
  params?: unknown
}

function ruleOn({ proposal, verdict = 'confirmed', profile, hasActuator = true, params, ...past }: Case) {
  const { context, standing } = remedyRig({ profile })
  Object.assign(standing, past)
  if (!hasActuator) context.environment.actuator = null
  if (params) context.params['risk-guard'] = params
  return riskGuard({ proposal: anAction(proposal), verdict }, context)
}

describe('risk-guard', () => {
  it.each<[string, Case]>([
    ['a confirmed rollback to a healthy value', {}],
    [
      'a release declared safe',
      { proposal: { operation: release }, profile: { releaseRollbackIsSafe: true } },
    ],
    ['a fix whose failures are old', { failedAtMs: [minutesAgo(1500), minutesAgo(3000)] }],
  ])('runs unattended %s', async (_, given) => {
    expect(await ruleOn(given)).toMatchObject({ risk: 'L1', route: 'unattended' })
  })

  it.each<[string, Case, string, string, RegExp]>([
    [
      'a lower minimum',
      { proposal: aCanary(), profile: { minimumRisk: 'L1' } },
      'L2',
      'approval',
      /always needs/,
    ],
    ['a higher minimum', { profile: { minimumRisk: 'L2' } }, 'L2', 'approval', /minimum set for api/],
    ['a minimum of L3', { profile: { minimumRisk: 'L3' } }, 'L3', 'manual', /never runs/],
    ['an unmeasured value', { proposal: { knownGood: false } }, 'L2', 'approval', /not measured healthy/],
    ['an index in auto mode', { proposal: anIndex() }, 'L3', 'manual', /never runs/],
    [
      'an index in shadow mode',
      { proposal: anIndex(), profile: { mode: 'shadow' } },
      'L3',
      'manual',
      /never runs/,
    ],
    ['shadow mode', { profile: { mode: 'shadow' } }, 'L1', 'shadow', /nothing is written/],
    ['no actuator', { hasActuator: false }, 'L1', 'refused', /No connector can write/],
    ['an unreadable target', { proposal: { expectedVersion: null } }, 'L1', 'refused', /no rollback point/],
    ['a frozen service', { frozen: 'An undo failed.' }, 'L1', 'refused', /frozen: An undo failed/],
    [
      'two recent failures',
      { failedAtMs: [minutesAgo(5), minutesAgo(90)] },
      'L1',
      'refused',
      /failed 2 times/,
    ],
    ['one recent failure', { failedAtMs: [minutesAgo(5)] }, 'L1', 'approval', /recently failed/],
    ['approve mode', { profile: { mode: 'approve' } }, 'L1', 'approval', /approve mode/],
    ['a weak verdict', { verdict: 'weak' }, 'L1', 'approval', /weak, not confirmed/],
    ['a less likely cause', { proposal: { candidateRank: 1 } }, 'L1', 'approval', /reserve/],
    ['an undeclared release', { proposal: { operation: release } }, 'L1', 'approval', /migrations/],
    ['no criteria', { proposal: { criteria: [] } }, 'L1', 'approval', /none can show a recovery/],
    [
      'criteria that never failed',
      {
        proposal: {
          criteria: [{ ...aCriterion('api', 'errors'), observed: 0 }, aCriterion('api', 'traffic')],
        },
      },
      'L1',
      'approval',
      /none can show a recovery/,
    ],
    [
      'no traffic criterion',
      { proposal: { criteria: [aCriterion('api', 'errors')] } },
      'L1',
      'approval',
      /lull/,
    ],
  ])('does not run unattended with %s, and says why', async (_, given, risk, route, reason) => {
    const ruling = await ruleOn(given)
    expect(ruling).toMatchObject({ risk, route })
    expect(ruling.reasons.join(' ')).toMatch(reason)
  })

  it.each([{ failureMemoryMs: 0 }, { failureMemoryMs: 86_400_000, allowWeak: true }])(
    'refuses parameters that would loosen it: %o',
    async (params) => {
      await expect(ruleOn({ params })).rejects.toThrow('skills/risk-guard/params.yaml')
    },
  )

  it('keeps every rule in any combination of circumstances', async () => {
    // Weighted towards what allows a write, so that every route is reached often.
    const mostly = <T>(usual: T, ...others: T[]) =>
      fc.oneof(
        { arbitrary: fc.constant(usual), weight: 4 },
        { arbitrary: fc.constantFrom(...others), weight: 1 },
      )
    const circumstances = fc.record({
      operation: mostly(anAction().operation, release, scale, aCanary().operation, anIndex().operation),
      knownGood: mostly(true, false),
      candidateRank: mostly(0, 1, 2),
      expectedVersion: mostly<string | null>('1', null),
      criteria: mostly(anAction().criteria, []),
      verdict: mostly<Verdict>('confirmed', 'weak', 'insufficient'),
      mode: mostly('auto', 'approve', 'shadow'),
      minimumRisk: mostly<string | undefined>(undefined, 'L1', 'L2', 'L3'),
      releaseRollbackIsSafe: fc.boolean(),
      hasActuator: mostly(true, false),
      frozen: mostly<string | null>(null, 'Harm.'),
      failures: mostly(0, 1, 2, 3),
      failureMemoryMs: fc.integer({ min: 86_400_000, max: 2_000_000_000 }),
    })
    const routes = new Set<string>()
    const base = remedyRig().context
    const property = fc.asyncProperty(circumstances, async (c) => {
      const { operation, knownGood, candidateRank, expectedVersion, criteria, verdict, mode, frozen } = c
      const { risk, route, reasons } = await riskGuard(
        { proposal: anAction({ operation, knownGood, candidateRank, expectedVersion, criteria }), verdict },
        {
          ...base,
          params: { ...base.params, 'risk-guard': { failureMemoryMs: c.failureMemoryMs } },
          environment: {
            name: 'test',
            actuator: c.hasActuator ? base.environment.actuator : null,
            profile: () => c,
          },
          standing: async () => ({ frozen, failedAtMs: Array(c.failures).fill(minutesAgo(60)) }),
        },
      )
      routes.add(route)
      const levels = [lookUp(operation).risk, c.minimumRisk ?? 'L1', knownGood ? 'L1' : 'L2']
      const writable =
        risk !== 'L3' && mode !== 'shadow' && c.hasActuator && expectedVersion && !frozen && c.failures < 2
      const trusted = risk === 'L1' && verdict === 'confirmed' && candidateRank === 0 && mode === 'auto'
      const safe =
        criteria.length > 0 && c.failures === 0 && (operation !== release || c.releaseRollbackIsSafe)
      expect(risk).toBe(levels.sort().at(-1))
      expect(route === 'manual').toBe(risk === 'L3')
      expect(route === 'shadow').toBe(risk !== 'L3' && mode === 'shadow')
      expect(route === 'approval' || route === 'unattended').toBe(Boolean(writable))
      expect(route === 'unattended').toBe(Boolean(writable && trusted && safe))
      expect(reasons.length).toBeGreaterThan(1)
    })
    await fc.assert(property, { seed: 7, numRuns: 3000 })
    expect(routes.size).toBe(5)
  })
})
