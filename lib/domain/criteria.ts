import type { Criterion } from './plan'

export function meets({ bound, limit }: Criterion, value: number): boolean {
  return bound === 'at_most' ? value <= limit : value >= limit
}

/** A traffic criterion only says whether the samples of the others are comparable. */
export function judgesTheFix({ signal }: Pick<Criterion, 'signal'>): boolean {
  return signal !== 'traffic'
}

/** Why meeting these criteria would not prove a recovery; null when it would. */
export function whyRecoveryCannotShow(criteria: readonly Criterion[]): string | null {
  const failed = (criterion: Criterion): boolean =>
    criterion.observed !== undefined && !meets(criterion, criterion.observed)
  if (!criteria.filter(judgesTheFix).some(failed)) {
    return 'No measurement of the service or its callers shows the fault, so none can show a recovery.'
  }
  if (criteria.every(judgesTheFix)) {
    return 'Traffic is not measured, so a recovery cannot be told from a lull.'
  }
  return null
}
