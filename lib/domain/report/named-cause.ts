import type { Candidate, Diagnosis } from '../diagnosis'

/** The cause that a report may name. An insufficient diagnosis has only suspects. */
export function namedCause(diagnosis: Diagnosis | null): Candidate | undefined {
  return diagnosis?.verdict === 'insufficient' ? undefined : diagnosis?.candidates[0]
}
