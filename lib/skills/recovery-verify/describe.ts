import { judgesTheFix, meets } from '@/lib/domain/criteria'
import { formatValue, listed } from '@/lib/domain/format'
import type { Measurement, Result } from '@/lib/domain/outcome'
import { blocksJudging } from './judge'

const NAMED_IN_A_SUMMARY = 2

/** Such as `errors of cart went from 30% to 0.1% (limit 1%)`. */
export function describeMeasurement({ criterion, before, after, judgement }: Measurement): string {
  const { label, unit, limit } = criterion
  if (judgement === 'no_data' || after === null) return `${label} has too few fresh samples`
  const move = before === null ? 'is' : `went from ${formatValue(before, unit)} to`
  const bound = judgesTheFix(criterion) ? 'limit' : 'comparable from'
  return `${label} ${move} ${formatValue(after, unit)} (${bound} ${formatValue(limit, unit)})`
}

const wording: Record<Result, { lead: string; explains(measurement: Measurement): boolean }> = {
  recovered: {
    lead: 'Every success criterion is met',
    explains: ({ criterion }) => !meets(criterion, criterion.observed ?? criterion.limit),
  },
  not_recovered: {
    lead: 'The service did not recover',
    explains: ({ judgement }) => judgement === 'not_met',
  },
  worse: { lead: 'Things got worse', explains: ({ judgement }) => judgement === 'worse' },
  inconclusive: { lead: 'Recovery could not be measured', explains: blocksJudging },
}

/** The few measurements that best explain a result. */
export function telling(result: Result, measurements: readonly Measurement[]): Measurement[] {
  return measurements.filter(wording[result].explains).slice(0, NAMED_IN_A_SUMMARY)
}

export function describeResult(result: Result, measurements: readonly Measurement[]): string {
  const named = telling(result, measurements).map(describeMeasurement)
  return `${wording[result].lead}${named.length > 0 ? `: ${listed(named)}` : ''}.`
}
