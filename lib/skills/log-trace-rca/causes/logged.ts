import type { Cause } from '@/lib/domain/causes'
import type { ErrorKind } from '../detectors/known-errors'
import type { LogFinding } from '../detectors/logs'
import { alongWith, failuresOf, type Scene } from '../scene'
import { concerning, type Suspicion } from '../suspicion'
import { mentions } from './mentions'

interface Meaning {
  cause: Cause
  /** Whose fault the error tells of: the service that logs it, or something that it calls. */
  of: 'logger' | 'callee'
  says: string
}

const meanings: Partial<Record<ErrorKind, Meaning>> = {
  code_error: { cause: 'code_error', of: 'logger', says: 'throws an error in its own code' },
  disk_full: { cause: 'disk_full', of: 'logger', says: 'has no disk space left' },
  dns_failure: { cause: 'dns_failure', of: 'logger', says: 'cannot resolve a name' },
  db_bad_credentials: { cause: 'db_bad_credentials', of: 'logger', says: 'is refused by its database' },
  dependency_down: { cause: 'dependency_down', of: 'callee', says: 'no longer answers' },
  certificate_expired: {
    cause: 'certificate_expired',
    of: 'callee',
    says: 'presents an expired certificate',
  },
  db_read_only: { cause: 'db_read_only', of: 'callee', says: 'refuses writes' },
  db_connections_exhausted: {
    cause: 'db_connections_exhausted',
    of: 'callee',
    says: 'has no connection left',
  },
}

/** Causes that an error names outright. */
export function loggedCauses(scene: Scene): Suspicion[] {
  return scene.findings.logs.flatMap((errors): Suspicion[] => {
    const meaning = meanings[errors.kind]
    if (!meaning) return []
    const { cause, says } = meaning
    const component = meaning.of === 'logger' ? errors.component : calleeNamedIn(errors, scene)
    if (component === undefined) {
      const summary = `${errors.component}, or something that it calls, ${says}.`
      const guess = { fit: scene.params.fit.suggestive, passive: true }
      return [{ component: errors.component, cause, summary, proof: [errors], ...guess }]
    }
    const failures = errors.comparable ? alongWith(errors, failuresOf(scene.dossierOf(component)), scene) : []
    return [
      {
        component,
        cause,
        summary: `${component} ${says}.`,
        proof: [concerning(component, errors), ...failures],
        vague: cause === 'dependency_down',
        // Code also throws when it is handed a callee's failure.
        passive: cause === 'code_error',
      },
    ]
  })
}

function calleeNamedIn(
  { component, patterns: [{ trouble }] }: LogFinding,
  { graph }: Scene,
): string | undefined {
  return graph.calleesOf(component).find((callee) => mentions(trouble.text, callee))
}
