import { judgesTheFix } from '@/lib/domain/criteria'
import { formatValue } from '@/lib/domain/format'
import type { Period } from '@/lib/domain/time'
import { errorScale } from './error-scale'
import type { Situation } from './remedies/remedy'

/** Why the value in force during a period was not measured healthy; null when it was. */
export function whyNotKnownGood(
  { candidate, incident, params }: Situation,
  service: string,
  inForce: Period,
): string | null {
  const { baseline, vitals } = incident
  const own = vitals.filter((vital) => vital.service === service && judgesTheFix(vital))

  const overlapMs = Math.min(baseline.toMs, inForce.toMs) - Math.max(baseline.fromMs, inForce.fromMs)
  const share = overlapMs / (baseline.toMs - baseline.fromMs)
  // A baseline's median speaks for a value only if that was in force for most of it.
  const measured = own.filter(
    (vital) => share > 0.5 && vital.baselineSamples * share >= params.minBaselineSamples,
  )
  if (measured.length === 0) return `${service} has too few samples from when the earlier value was in force.`

  // The vitals lead: a candidate's onset can be one stray failure, of the kind that healthy services have too.
  const onsets = own.flatMap(({ onsetMs }) => onsetMs ?? [])
  const onsetMs = onsets.length > 0 ? Math.min(...onsets) : candidate.onsetMs
  if (onsetMs === undefined) return 'It is not known when the fault began.'
  if (onsetMs < inForce.toMs) return 'The fault began before the change.'

  const errorRates = measured.flatMap((vital) => {
    const scale = errorScale(vital, vitals)
    if (scale === null) return []
    return vital.signal === 'errors' ? vital.baseline / scale : 1 - vital.baseline / scale
  })
  if (errorRates.length === 0) return `The errors of ${service} were not measured with the earlier value.`
  const worst = Math.max(...errorRates)
  return worst > params.healthyErrorCeiling
    ? `${service} already failed ${formatValue(worst, 'ratio')} of requests with the earlier value.`
    : null
}
