import { serviceProfileSchema, type Environment, type WorldStore } from '@/lib/domain/environment'
import { loadSkillParams } from '@/lib/runtime/load-skill-params'
import { memoryContext } from '@/lib/runtime/memory-context'

/** Sleeping moves it on at once. */
export function fakeClock(startMs = Date.UTC(2026, 0, 15, 12)) {
  let nowMs = startMs
  return {
    nowMs: () => nowMs,
    sleep: async (ms: number) => {
      nowMs += ms
    },
  }
}

export function memoryWorldStore(initial: unknown): WorldStore {
  let stored = { json: JSON.stringify(initial), revision: 0 }
  return {
    load: async () => ({ state: JSON.parse(stored.json), revision: stored.revision }),
    async save(state, expectedRevision) {
      if (expectedRevision !== stored.revision) return false
      stored = { json: JSON.stringify(state), revision: stored.revision + 1 }
      return true
    },
  }
}

/** The real gateway and parameters over the given environment. `said` collects the timeline. */
export function testContext(environment: Partial<Environment> = {}, clock = fakeClock()) {
  const whole = {
    name: 'test',
    connectors: [],
    actuator: null,
    profile: () => serviceProfileSchema.parse({}),
    ...environment,
  }
  const said: string[] = []
  const say = async (text: string) => {
    said.push(text)
  }
  return { ...memoryContext(whole, loadSkillParams(), clock), say, said }
}
