import { isWrite, lookUp } from '@/lib/domain/actions'
import type { Outcome } from '@/lib/domain/outcome'
import type { Ruling } from '@/lib/domain/plan'
import { defineSkill } from '@/lib/skills/define-skill'
import { tracedTarget } from '@/lib/skills/traced-target'
import { carryOut } from './carry-out'
import { paramsSchema } from './params'
import { inconclusive, type Job, type Run } from './run'
import { verifyManualWork } from './verify-manual-work'

export type { Job }

export const recoveryVerify = defineSkill({
  name: 'recovery-verify',
  params: paramsSchema,
  async run({ rule, ...job }: Job & { rule(): Promise<Ruling> }, context): Promise<Outcome> {
    const { environment, params, tracer, clock } = context
    const run: Run = { ...job, ...context, params: { ...params, watch: environment.watch ?? params.watch } }
    const { operation, ruling } = job.action
    const { target } = lookUp(operation)
    const finished = (ending: Omit<Outcome, 'finishedAtMs'>): Outcome => ({
      ...ending,
      finishedAtMs: clock.nowMs(),
    })

    if (job.authority === 'done_by_hand') {
      const markedDoneAtMs = clock.nowMs()
      return finished({ ...(await verifyManualWork(run)), change: 'kept', steps: [], markedDoneAtMs })
    }
    if (ruling.risk === 'L3' || !target || !isWrite(operation)) {
      const refusal = inconclusive('Nothing was written, because only a person carries out an L3.')
      return finished({ ...refusal, change: 'none', steps: [] })
    }
    return finished(
      await carryOut({ ...run, rule, target: tracedTarget(target, environment.actuator, tracer) }, operation),
    )
  },
})
