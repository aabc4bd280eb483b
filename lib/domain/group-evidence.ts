import type { Citation } from './diagnosis'
import type { Evidence } from './evidence'
import type { IncidentView } from './views'

export interface EvidenceGroup {
  title: string
  items: Evidence[]
}

const roleTitles: Record<Citation['role'], string> = {
  proof: 'For the likeliest cause',
  timing: 'Tied to the cause by timing alone',
  context: 'Context for the cause',
}
const REST = 'Impact and other findings'
const VERIFICATION = 'Measured after a fix'

/** All the evidence, each piece once, under the use that it has. */
export function groupEvidence(
  { diagnosis, actions }: Pick<IncidentView, 'diagnosis' | 'actions'>,
  evidence: readonly Evidence[],
): EvidenceGroup[] {
  const titleOf = new Map([
    ...actions
      .flatMap(({ outcome }) => outcome?.measurements ?? [])
      .map(({ evidenceId }) => [evidenceId, VERIFICATION] as const),
    ...(diagnosis?.candidates[0]?.evidence ?? []).map(({ id, role }) => [id, roleTitles[role]] as const),
  ])
  return [...Object.values(roleTitles), REST, VERIFICATION]
    .map((title) => ({ title, items: evidence.filter(({ id }) => (titleOf.get(id) ?? REST) === title) }))
    .filter(({ items }) => items.length > 0)
}
