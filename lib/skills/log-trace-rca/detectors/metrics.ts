import { seriesObservation } from '@/lib/domain/measure/series-observation'
import { asShare, compare, type Comparison } from '@/lib/domain/measure/shift'
import type { MetricSeries } from '@/lib/domain/telemetry'
import { spanning } from '@/lib/domain/time'
import { strengthOfShift, type Finding, type Inquiry } from '../finding'

interface Compared {
  series: MetricSeries
  comparison: Comparison
}

export interface MetricFinding extends Finding, Compared {
  rose: boolean
  /** Whether the resource is at its limit; undefined where no series of it says what the limit is. */
  saturated: boolean | undefined
  /** Every series of the same signal and instance, steady ones too. */
  related: MetricSeries[]
}

/** Series that shifted from their baseline, and those that say that something is wholly unavailable. */
export async function detectMetricShifts({ incident, params, read }: Inquiry): Promise<MetricFinding[]> {
  const reading = await read('metrics', { period: spanning(incident.baseline, incident.window) })
  const compared = reading.rows.flatMap((series): Compared[] => {
    const comparison = compare(series, incident, params.shift)
    return comparison ? [{ series, comparison }] : []
  })
  const resources = Map.groupBy(compared, ({ series }) =>
    [series.service, series.instance, series.signal].join('\n'),
  )

  return [...resources.values()].flatMap((ofResource) => {
    const shares = ofResource.flatMap(
      ({ series, comparison }) => asShare(comparison.current, series.unit) ?? [],
    )
    const saturated =
      shares.length > 0 ? shares.some((share) => share >= params.metrics.saturatedShare) : undefined
    const related = ofResource.map(({ series }) => series)
    return ofResource.flatMap(({ series, comparison }): MetricFinding[] => {
      const { shift, current, baselineSamples } = comparison
      const hasNoPast = (series.points[0]?.[0] ?? 0) * 1000 >= incident.window.fromMs
      // A success rate is 0 in an idle service too, so only a plain up-or-down gauge can say this alone.
      const down = series.signal === 'availability' && !series.unit && current === 0 && hasNoPast
      if (!shift && !down) return []
      const rose = shift?.direction === 'up'
      const floor = rose && saturated && !shift.precedented ? params.strength.saturated : 0
      const certainty = baselineSamples < params.shift.minPoints ? params.strength.withoutBaseline : 1
      return [
        {
          component: series.service,
          source: 'metrics',
          derivedFrom: series.derivedFrom,
          key: `${series.name}\n${series.instance ?? ''}`,
          strength: Math.max(shift ? strengthOfShift(shift, params) : 1, floor) * certainty,
          onsetMs: shift?.onsetMs,
          reading,
          observe: () => seriesObservation(series, comparison, incident, related),
          series,
          comparison,
          rose,
          saturated,
          related,
        },
      ]
    })
  })
}
