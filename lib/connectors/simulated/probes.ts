import type { Probe } from '@/lib/domain/telemetry'
import { averaged, modelOf } from './model'
import { rounded } from './noise'
import type { World } from './world'

const ANSWER_MS = 3

/** A health check needs a worker and a connection, but runs none of the code that serves requests. */
export function probesOf(world: World, nowMs: number): Probe[] {
  return modelOf(world)(nowMs).map(({ service, cpu, cohorts }) => {
    const poolWaitMs = averaged(cohorts, ({ pool }) => pool?.waitMs ?? 0)
    const ok =
      Math.max(
        cpu.rejected,
        averaged(cohorts, ({ pool }) => pool?.rejected ?? 0),
      ) < 0.5
    return {
      atMs: nowMs,
      service: service.name,
      ok,
      latencyMs: rounded(ANSWER_MS + cpu.waitMs + poolWaitMs, 1),
      detail: `GET /health answered ${ok ? '200 OK' : '503 Service Unavailable'}`,
    }
  })
}
