import type { Candidate } from '@/lib/domain/diagnosis'
import type { Evidence } from '@/lib/domain/evidence'

/** The first of each source among what proves the cause or times it: the witnesses, without the repeats. */
export function chooseProof(candidate: Pick<Candidate, 'evidence'>, evidence: Evidence[]): Evidence[] {
  const cited = candidate.evidence.filter(({ role }) => role !== 'context')
  return cited
    .filter(({ source }, index) => cited.findIndex((other) => other.source === source) === index)
    .flatMap(({ id }) => evidence.find((item) => item.id === id) ?? [])
}
