import { z } from 'zod'

/** A stretch of time in Unix milliseconds, both ends included. */
export const periodSchema = z.object({ fromMs: z.number(), toMs: z.number() })
export type Period = z.infer<typeof periodSchema>

export interface Clock {
  nowMs(): number
  sleep(ms: number): Promise<void>
}

export function contains(period: Period, atMs: number): boolean {
  return atMs >= period.fromMs && atMs <= period.toMs
}

export function overlaps(a: Period, b: Period): boolean {
  return a.fromMs <= b.toMs && b.fromMs <= a.toMs
}

export function spanning(a: Period, b: Period): Period {
  return { fromMs: Math.min(a.fromMs, b.fromMs), toMs: Math.max(a.toMs, b.toMs) }
}
