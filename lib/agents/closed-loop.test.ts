import { describe, expect, it } from 'vitest'
import { lookUp } from '@/lib/domain/actions'
import type { Authority, PlannedAction } from '@/lib/domain/plan'
import { demoWorld } from '@/test/demo-world'
import { memoryJournal } from '@/test/memory-journal'
import { alertIntake } from './alert-intake'
import { rcaAnalyst } from './rca-analyst'
import { recoveryVerifier } from './recovery-verifier'
import { remediationPlanner } from './remediation-planner'

const DEMO_BUDGET_MS = 20_000

const otherNames: Record<string, Record<string, string>> = {
  'db-pool-exhausted': {
    'order-service': 'alder',
    'payment-service': 'birch',
    'db.pool.maxSize': 'hikari.maximumPoolSize',
  },
  'slow-sql': { 'review-service': 'cedar', 'cache.reads.enabled': 'memo.on' },
  'thin-evidence': { 'ranking-service': 'elm' },
  'wrong-fix': { 'invoice-service': 'fir', 'checkout-api': 'hazel', 'quotes.cache.seconds': 'q.ttl' },
}

const starts = ['2026-01-15T12:00:00.000Z', '2026-07-04T23:59:52.417Z', '2026-01-16T17:46:00.494Z']
const variants = starts.flatMap((start) => [false, true].map((renamed) => ({ start, renamed })))

describe.each(variants)('from $start, renamed: $renamed', ({ start, renamed }) => {
  async function investigate(scenario: string) {
    const rename = renamed ? otherNames[scenario]! : {}
    const { symptoms, context, actuator, clock } = await demoWorld(scenario, {
      rename,
      startMs: Date.parse(start),
    })
    const incident = await alertIntake.run(symptoms, context)
    const diagnosis = await rcaAnalyst.run(incident, context)
    const plan = await remediationPlanner.run({ incident, diagnosis }, context)
    const { verdict } = diagnosis
    return {
      diagnosis,
      actions: plan.actions.filter(({ candidateRank }) => candidateRank === 0),
      unattended: plan.actions.filter(({ ruling }) => ruling.route === 'unattended'),
      evidence: context.evidence,
      named: (name: string) => rename[name] ?? name,
      elapsedMs: () => clock.nowMs() - Date.parse(start),
      valueOf: async ({ operation }: PlannedAction) =>
        (await actuator.inspect(lookUp(operation).target!))?.value,
      run: (action: PlannedAction, authority: Authority) =>
        recoveryVerifier.run(
          { actionId: action.operation.type, action, verdict, authority, journal: memoryJournal() },
          context,
        ),
    }
  }

  it('rolls back a pool that was cut, unattended, and measures the recovery', async () => {
    const { diagnosis, actions, named, run, valueOf, evidence, elapsedMs } =
      await investigate('db-pool-exhausted')
    expect(diagnosis.verdict).toBe('confirmed')
    expect(actions).toMatchObject([
      {
        operation: {
          type: 'rollback_config',
          service: named('order-service'),
          key: named('db.pool.maxSize'),
        },
        ruling: { risk: 'L1', route: 'unattended' },
        steps: [100],
      },
    ])
    const outcome = await run(actions[0]!, 'unattended')
    expect(outcome).toMatchObject({ result: 'recovered', change: 'kept', steps: [{ percent: 100 }] })
    expect(await valueOf(actions[0]!)).toBe('50')
    expect(outcome.measurements.map(({ criterion }) => criterion.service)).toContain(named('payment-service'))
    for (const { evidenceId, criterion } of outcome.measurements) {
      const cited = evidence.find(({ id }) => id === evidenceId)
      expect(cited?.exhibit).toMatchObject({ kind: 'chart', limit: criterion.limit })
    }
    expect(elapsedMs()).toBeLessThan(DEMO_BUDGET_MS)
  })

  it('turns on the read cache by canary steps, and verifies the index that a person builds', async () => {
    const { actions, named, run, elapsedMs } = await investigate('slow-sql')
    expect(actions).toMatchObject([
      {
        operation: { type: 'set_config', key: named('cache.reads.enabled') },
        ruling: { risk: 'L2', route: 'approval' },
      },
      {
        operation: { type: 'create_index', ddl: expect.stringContaining('CREATE INDEX CONCURRENTLY') },
        ruling: { risk: 'L3', route: 'manual' },
      },
    ])
    const [cache, index] = actions as [PlannedAction, PlannedAction]
    expect(await run(cache, 'approved')).toMatchObject({
      result: 'recovered',
      steps: [{ percent: 10 }, { percent: 50 }, { percent: 100 }],
    })
    expect(await run(index, 'approved')).toMatchObject({ result: 'inconclusive', change: 'none' })
    expect(await run(index, 'done_by_hand')).toMatchObject({ result: 'recovered', steps: [] })
    expect(elapsedMs()).toBeLessThan(DEMO_BUDGET_MS)
  })

  it('verifies the index alone, with the cache still off', async () => {
    const { actions, run } = await investigate('slow-sql')
    expect(await run(actions[1]!, 'done_by_hand')).toMatchObject({ result: 'recovered' })
  })

  it('does nothing unattended on thin evidence, and recovers once scaling is approved', async () => {
    const { diagnosis, actions, unattended, named, run, elapsedMs } = await investigate('thin-evidence')
    expect(diagnosis.verdict).toBe('weak')
    expect(unattended).toEqual([])
    expect(actions).toMatchObject([
      {
        operation: { type: 'scale', service: named('ranking-service'), from: '3', to: '6' },
        ruling: { risk: 'L2', route: 'approval' },
      },
    ])
    expect(await run(actions[0]!, 'unattended')).toMatchObject({ result: 'inconclusive', change: 'none' })
    expect(await run(actions[0]!, 'approved')).toMatchObject({ result: 'recovered', change: 'kept' })
    expect(elapsedMs()).toBeLessThan(DEMO_BUDGET_MS)
  })

  it('undoes a rollback that makes things worse', async () => {
    const { actions, named, run, valueOf, elapsedMs } = await investigate('wrong-fix')
    expect(actions).toMatchObject([
      {
        operation: { type: 'rollback_release', service: named('invoice-service'), to: '2.14.3' },
        ruling: { risk: 'L1', route: 'unattended' },
      },
    ])
    expect(await run(actions[0]!, 'unattended')).toMatchObject({ result: 'worse', change: 'undone' })
    expect(await valueOf(actions[0]!)).toBe('2.15.0')
    expect(elapsedMs()).toBeLessThan(DEMO_BUDGET_MS)
  })
})
