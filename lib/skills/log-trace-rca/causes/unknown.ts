import { harmTo, type Scene } from '../scene'
import type { Suspicion } from '../suspicion'

/** Whatever serves badly is a suspect until something else explains it. */
export function unknownCauses({ dossiers, params }: Scene): Suspicion[] {
  return dossiers.flatMap((dossier): Suspicion[] => {
    const { component } = dossier
    const proof = [...harmTo(dossier), ...dossier.statements]
    if (proof.length === 0) return []
    const summary = `${component} does worse than usual, for a reason that the data does not show.`
    return [
      { component, cause: 'unknown', summary, proof, fit: params.fit.unknown, vague: true, passive: true },
    ]
  })
}
