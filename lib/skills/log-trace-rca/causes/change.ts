import type { Cause } from '@/lib/domain/causes'
import { formatDuration } from '@/lib/domain/format'
import type { Change } from '@/lib/domain/telemetry'
import { describeChange, type ChangeFinding } from '../detectors/changes'
import type { ErrorKind } from '../detectors/known-errors'
import type { LogFinding } from '../detectors/logs'
import { onsetOf } from '../finding'
import { alongWith, failuresOf, harmTo, slownessOf, type Dossier, type Scene } from '../scene'
import type { Suspicion } from '../suspicion'
import { changesBefore, isNamedIn, sharesSubject, showsLimit, tiedChange } from './change-ties'

/** Errors that a release can be the author of. Its version on any other kind only says who reported it. */
const ownErrors: ErrorKind[] = ['code_error', 'other']
/** Errors that say more about a faulty setting than `bad_config` does. */
const settingErrors = ['db_bad_credentials', 'dns_failure'] as const

export function changeCauses(scene: Scene): Suspicion[] {
  return scene.dossiers
    .filter(({ changes }) => changes.length > 0)
    .flatMap((dossier) => [...byContent(dossier, scene), ...byTiming(dossier, scene)])
}

function byContent(dossier: Dossier, scene: Scene): Suspicion[] {
  // The database family knows what a pool's errors say about a change.
  const errors = dossier.logs.filter(({ kind }) => kind !== 'db_pool_exhausted')
  return errors.flatMap((logs): Suspicion[] => {
    const finding = tiedChange([logs], pointsTo, dossier, scene)
    if (!finding) return []
    return [
      {
        component: dossier.component,
        cause: settingErrors.find((kind) => kind === logs.kind) ?? causeOf(finding),
        summary: `${describeChange(finding.change)}, and the errors that followed point to that change.`,
        proof: [logs, ...alongWith(logs, [...failuresOf(dossier), ...slownessOf(dossier)], scene)],
        change: { finding, tie: 'content' },
        passive: logs.kind === 'call_failed' || logs.kind === 'other',
      },
    ]
  })
}

function pointsTo(logs: LogFinding, change: Change): boolean {
  if (change.kind === 'deploy') return ownErrors.includes(logs.kind) && isNamedIn(logs, change)
  return isNamedIn(logs, change) || (showsLimit(logs, change) && sharesSubject(logs, change))
}

/** These have no proof, so they can be proposed to a person but never confirmed. */
function byTiming(dossier: Dossier, scene: Scene): Suspicion[] {
  const onsetMs = onsetOf(harmTo(dossier))
  const { fit } = scene.params
  const throws = dossier.logs.some(({ kind }) => kind === 'code_error')
  return changesBefore({ onsetMs }, dossier, scene).map((finding) => {
    const { change } = finding
    const leadMs = Math.max(0, (onsetMs ?? 0) - change.atMs)
    const nearness = 1 - leadMs / (2 * scene.params.changes.leadMs || 1)
    const brokeCode = change.kind === 'deploy' && throws
    return {
      component: dossier.component,
      cause: causeOf(finding),
      summary: `${describeChange(change)}, ${formatDuration(leadMs)} before its trouble began. Only that timing ties the two.`,
      proof: [],
      change: { finding, tie: 'timing' },
      fit: nearness * (brokeCode ? fit.releaseThenExceptions : fit.timing),
      passive: !brokeCode,
      brings: brokeCode ? ['code_error'] : [],
    }
  })
}

function causeOf({ change }: ChangeFinding): Cause {
  return change.kind === 'deploy' ? 'bad_deploy' : 'bad_config'
}
