import { judgesTheFix, meets } from '@/lib/domain/criteria'
import { median } from '@/lib/domain/measure/median'
import type { Measurement, Result } from '@/lib/domain/outcome'
import type { Criterion } from '@/lib/domain/plan'
import type { Point } from '@/lib/domain/telemetry'
import type { Params } from './params'

export interface Assessment {
  measurement: Measurement
  /** The latest sample is worse than the judgement, so the next may change it. */
  doubtful: boolean
}

/** Judges one criterion on the samples taken since the change went live. */
export function assess(
  criterion: Criterion,
  before: number | null,
  points: readonly Point[],
  nowMs: number,
  params: Params,
): Assessment {
  const { minSamples } = params
  const values = points.map(([, value]) => value)
  const latest = values.slice(-minSamples)
  // The earlier half may still hold the fault: rates and percentiles trail a fix.
  const settled = values.slice(-Math.max(minSamples, Math.ceil(values.length / 2)))
  const worse = (value: number): boolean => isWorse(criterion, before, value, params.worseFactor)
  const missed = (value: number): boolean => !meets(criterion, value)

  function judged(judgement: Measurement['judgement'], basis: number[], doubtful = false): Assessment {
    const after = basis.length > 0 ? median(basis) : null
    return { measurement: { criterion, before, after, samples: values.length, judgement }, doubtful }
  }

  if (values.length < minSamples) return judged('no_data', values)
  if (latest.every(worse)) return judged('worse', latest)
  if (hasStopped(points, nowMs, params)) return judged('no_data', settled)
  const last = values.slice(-1)
  if (missed(median(latest))) return judged('not_met', latest, last.some(worse))
  const steady = settled.filter(missed).length <= Math.max(1, settled.length * params.missShare)
  return steady ? judged('met', settled, last.some(missed)) : judged('not_met', settled, last.some(worse))
}

export function resultOf(measurements: readonly Measurement[]): Result {
  if (measurements.some(({ judgement }) => judgement === 'worse')) return 'worse'
  const judging = measurements.filter(({ criterion }) => judgesTheFix(criterion))
  if (judging.length === 0 || measurements.some(blocksJudging)) return 'inconclusive'
  return judging.every(({ judgement }) => judgement === 'met') ? 'recovered' : 'not_recovered'
}

/** It has no samples, or it is traffic that has fallen too far for the rest to be comparable. */
export function blocksJudging({ criterion, judgement }: Measurement): boolean {
  return judgement === 'no_data' || (judgement === 'not_met' && !judgesTheFix(criterion))
}

function isWorse(criterion: Criterion, before: number | null, value: number, factor: number): boolean {
  if (!judgesTheFix(criterion)) return false
  const { bound, limit, baseline = 0, observed } = criterion
  const harm = (level: number): number => (bound === 'at_most' ? level - baseline : baseline - level)
  return harm(value) > factor * Math.max(harm(limit), harm(before ?? observed ?? limit))
}

function hasStopped(points: readonly Point[], nowMs: number, { staleGaps, watch }: Params): boolean {
  const timesMs = points.map(([seconds]) => seconds * 1000)
  const usualGapMs = median(timesMs.slice(1).map((atMs, i) => atMs - (timesMs[i] ?? atMs)))
  return nowMs - (timesMs.at(-1) ?? -Infinity) > staleGaps * usualGapMs + watch.intervalMs
}
