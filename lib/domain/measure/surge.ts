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

  // The onset is the event from which the rest are least likely at the usual rate (a Poisson likelihood ratio).
  const usualPerMs = expected / Math.max(1, window.toMs - window.fromMs)
  let onset = { atMs: window.fromMs, surprise: -Infinity }
  Float64Array.from(timesMs)
    .sort()
    .forEach((atMs, earlier) => {
      const count = timesMs.length - earlier
      const usual = usualPerMs * Math.max(1, window.toMs - atMs)
      const surprise = count * Math.log(count / usual) - (count - usual)
      if (surprise > onset.surprise) onset = { atMs, surprise }
    })
  return { onsetMs: onset.atMs, size }
}
