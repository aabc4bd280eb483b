import type { Vital } from '@/lib/domain/incident'

/** The value of an errors or availability series that stands for every request; null where that is unknown. */
export function errorScale(
  { service, signal, unit, baseline }: Vital,
  vitals: readonly Vital[],
): number | null {
  if (signal !== 'errors' && signal !== 'availability') return null
  if (unit === '%') return 100
  if (unit === 'ratio' || (unit === undefined && baseline <= 1)) return 1
  if (signal === 'availability') return null
  const traffic = vitals.find((other) => other.service === service && other.signal === 'traffic')
  return traffic && traffic.baseline > 0 ? traffic.baseline : null
}
