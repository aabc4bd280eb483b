import { z } from 'zod'
import type { Period } from '../time'

export const surgeRulesSchema = z.strictObject({
  minCount: z.int().positive(),
  factor: z.number().min(1),
})
export type SurgeRules = z.infer<typeof surgeRulesSchema>

export interface Surge {
  onsetMs: number
  /** The count, as a multiple of the smallest one that would be a surge. */
  size: number
}

/** Whether events, such as errors, came far more often in the window than the `expected` number. */
export function surgeOf(
  timesMs: readonly number[],
  expected: number,
  window: Period,
  rules: SurgeRules,
): Surge | null {
  const size = timesMs.length / Math.max(rules.minCount, expected * rules.factor)
  if (size < 1) return null

  // The onset is where the running count lags furthest behind a rate between the usual one and the surge.
  const perMs = Math.sqrt(expected * timesMs.length) / Math.max(1, window.toMs - window.fromMs)
  let onset = { atMs: window.fromMs, lead: Infinity }
  Float64Array.from(timesMs)
    .sort()
    .forEach((atMs, countSoFar) => {
      const lead = countSoFar - perMs * (atMs - window.fromMs)
      if (lead < onset.lead) onset = { atMs, lead }
    })
  return { onsetMs: onset.atMs, size }
}
