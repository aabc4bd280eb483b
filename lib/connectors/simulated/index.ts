import { readdirSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { serviceProfileSchema, type Environment, type WorldStore } from '@/lib/domain/environment'
import type { Scenario } from '@/lib/domain/scenario'
import type { Clock } from '@/lib/domain/time'
import { simulatedActuator } from './actuator'
import { simulatedConnector } from './connector'
import { parseScenario } from './parse-scenario'
import { loadWorld, serviceNamed } from './world'

/** One for each YAML file, named after it. */
export function loadScenarios(folder: string): Scenario[] {
  return readdirSync(folder)
    .filter((file) => file.endsWith('.yaml'))
    .sort()
    .map((file) => parseScenario(path.basename(file, '.yaml'), readFileSync(path.join(folder, file), 'utf8')))
}

export async function simulatedEnvironment(store: WorldStore, clock: Clock): Promise<Environment> {
  const { world } = await loadWorld(store)
  return {
    name: 'demo',
    connectors: [simulatedConnector(store, clock, world.withhold)],
    actuator: simulatedActuator(store, clock),
    profile: (service) => serviceNamed(world, service)?.profile ?? serviceProfileSchema.parse({}),
    // A simulated service answers a change at once and is sampled every second.
    watch: { intervalMs: 500, stepMs: 3000, finalMs: 5000 },
  }
}
