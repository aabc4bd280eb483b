import type { Vital } from '@/lib/domain/incident'
import type { Criterion } from '@/lib/domain/plan'
import { seriesLabel } from '@/lib/domain/series-label'
import type { SlowQuery } from '@/lib/domain/telemetry'
import { errorScale } from './error-scale'
import type { Params } from './params'

/** One criterion for each vital of the services, in their order. */
export function criteriaFor(
  services: readonly string[],
  vitals: readonly Vital[],
  params: Params,
): Criterion[] {
  return services.flatMap((service) => {
    const own = vitals.filter((vital) => vital.service === service)
    // A fix may replace instances, so their series count only where the service has none of its own.
    const ofService = new Set(
      own.filter(({ instance }) => instance === undefined).map(({ signal }) => signal),
    )
    return own
      .filter(({ instance, signal }) => instance === undefined || !ofService.has(signal))
      .filter(({ signal, baseline }) => signal !== 'traffic' || baseline > 0)
      .map((vital) => criterionFor(vital, own, params))
  })
}

export function statementCriterion(service: string, { query, meanMs }: SlowQuery, params: Params): Criterion {
  return {
    service,
    measure: { kind: 'statement', query },
    label: 'mean time of the slow statement',
    signal: 'latency',
    unit: 'ms',
    bound: 'at_most',
    limit: meanMs * params.statementShare,
    observed: meanMs,
  }
}

function criterionFor(vital: Vital, vitals: readonly Vital[], params: Params): Criterion {
  const { service, name, instance, signal, unit, baseline, current } = vital
  const label = seriesLabel(vital, vitals)
  const measure = { kind: 'metric', name, instance } as const
  const subject = { service, measure, label, signal, unit, baseline, observed: current }
  if (signal === 'traffic') {
    const comparable = params.comparableTrafficShare * Math.min(baseline, current)
    return { ...subject, bound: 'at_least', limit: Math.max(comparable, params.minTrafficShare * baseline) }
  }
  const allowed = tolerance(vital, vitals, params)
  return signal === 'availability'
    ? { ...subject, bound: 'at_least', limit: baseline - allowed }
    : { ...subject, bound: 'at_most', limit: baseline + allowed }
}

/** How far from its baseline a vital may stay and count as healthy. */
function tolerance(vital: Vital, vitals: readonly Vital[], params: Params): number {
  const { signal, baseline, current, spread, onsetMs } = vital
  const usual = Math.max(
    params.toleranceSpreads * spread,
    baseline * (signal === 'availability' ? params.errorTolerance : params.toleranceShare),
    params.errorTolerance * (errorScale(vital, vitals) ?? 0),
  )
  // However noisy it is, a vital that turned bad must come at least half of the way back.
  return onsetMs === null ? usual : Math.min(usual, Math.abs(current - baseline) / 2)
}
