import type { Measurement } from '@/lib/domain/outcome'

const urgency: Record<Measurement['judgement'], number> = { worse: 0, not_met: 1, met: 2, no_data: 3 }

/** How far it moved, from 0 to 1, whatever its unit. */
function movement({ criterion, after, ...measurement }: Measurement): number {
  const before = measurement.before ?? criterion.observed ?? null
  if (before === null || after === null || before === after) return 0
  return Math.abs(after - before) / (Math.abs(before) + Math.abs(after))
}

/** The one to chart: what went worst or, when all went well, what moved most. */
export function tellingMeasurement(measurements: Measurement[]): Measurement | undefined {
  return measurements
    .filter(({ criterion, evidenceId }) => evidenceId !== undefined && criterion.signal !== 'traffic')
    .sort((a, b) => urgency[a.judgement] - urgency[b.judgement] || movement(b) - movement(a))[0]
}
