import { readFileSync } from 'node:fs'
import { simulatedEnvironment } from '@/lib/connectors/simulated'
import { parseScenario } from '@/lib/connectors/simulated/parse-scenario'
import type { Actuator, Environment, WorldStore } from '@/lib/domain/environment'
import type { Symptoms } from '@/lib/domain/incident'
import type { Clock } from '@/lib/domain/time'
import { packagePath } from '@/lib/runtime/package-path'
import { fakeClock, memoryWorldStore, testContext } from './agent-context'

export const demoNames = ['db-pool-exhausted', 'slow-sql', 'thin-evidence', 'wrong-fix']

export interface DemoWorld {
  symptoms: Symptoms
  context: ReturnType<typeof testContext>
  environment: Environment
  actuator: Actuator
  clock: Clock
  store: WorldStore
}

/**
 * Starts a demo in memory. `rename` replaces text in its YAML, such as a service's name or a config key.
 * Noise follows the clock, so another `startMs` gives other samples of the same story.
 */
export async function demoWorld(
  name: string,
  options: { rename?: Record<string, string>; startMs?: number } = {},
): Promise<DemoWorld> {
  let yaml = readFileSync(packagePath('scenarios', 'demo', `${name}.yaml`), 'utf8')
  for (const [from, to] of Object.entries(options.rename ?? {})) {
    if (!yaml.includes(from)) throw new Error(`${name} has no ${from} to rename`)
    yaml = yaml.replaceAll(from, to)
  }
  const clock = fakeClock(options.startMs)
  const { world, symptoms } = parseScenario(name, yaml).start(clock.nowMs())
  const store = memoryWorldStore(world)
  const environment = await simulatedEnvironment(store, clock)
  const context = testContext(environment, clock)
  return { symptoms, context, environment, actuator: environment.actuator!, clock, store }
}
