import { alertIntake } from '@/lib/agents/alert-intake'
import { rcaAnalyst } from '@/lib/agents/rca-analyst'
import { openSnapshot } from '@/lib/connectors/snapshot'
import type { SkillParams } from '@/lib/domain/agent-context'
import type { Diagnosis } from '@/lib/domain/diagnosis'
import { serviceProfileSchema, type Environment } from '@/lib/domain/environment'
import type { Incident } from '@/lib/domain/incident'
import type { Clock } from '@/lib/domain/time'
import { memoryContext } from './memory-context'

export interface Investigation {
  incident: Incident
  diagnosis: Diagnosis
}

/** Runs the first two agents on a snapshot, with no database. */
export async function diagnoseSnapshot(folder: string, params: SkillParams): Promise<Investigation> {
  const { symptoms, connector } = await openSnapshot(folder)
  const environment: Environment = {
    name: 'snapshot',
    connectors: [connector],
    actuator: null,
    profile: () => serviceProfileSchema.parse({}),
  }
  // Time stands at the end of the window, so a snapshot gives the same result on any day.
  const clock: Clock = { nowMs: () => symptoms.window.toMs, sleep: async () => {} }
  const context = memoryContext(environment, params, clock)
  const incident = await alertIntake.run(symptoms, context)
  return { incident, diagnosis: await rcaAnalyst.run(incident, context) }
}
