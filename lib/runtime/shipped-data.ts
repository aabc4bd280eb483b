import type { Installation } from '@/lib/services/context'
import { demoScenarios } from './demo-scenarios'
import { loadSkillParams } from './load-skill-params'

/** The part of an installation that comes with the package. */
export function shippedData(): Pick<Installation, 'scenarios' | 'skillParams'> {
  return { scenarios: demoScenarios(), skillParams: loadSkillParams() }
}
