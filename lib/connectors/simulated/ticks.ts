import type { Period } from '@/lib/domain/time'

const STEPS_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300]

/** The finest round step that gives a period at most about `samples` samples. */
export function stepSecondsFor({ fromMs, toMs }: Period, samples: number): number {
  const least = (toMs - fromMs) / 1000 / samples
  return STEPS_SECONDS.find((step) => step >= least) ?? Math.ceil(least / 600) * 600
}

/** The multiples of a step that fall in a period, in Unix seconds. */
export function ticksIn({ fromMs, toMs }: Period, stepSeconds: number): number[] {
  const first = Math.ceil(fromMs / 1000 / stepSeconds)
  const length = Math.max(Math.floor(toMs / 1000 / stepSeconds) - first + 1, 0)
  return Array.from({ length }, (_, index) => (first + index) * stepSeconds)
}
