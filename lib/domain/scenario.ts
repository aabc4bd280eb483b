import type { Symptoms } from './incident'
import type { ScenarioView } from './views'

/** A demo. Agents never see this: they get its symptoms, and tools on its world. */
export interface Scenario extends ScenarioView {
  /** A new world, as JSON, in which the fault has already begun. */
  start(nowMs: number): { world: unknown; symptoms: Symptoms }
}
