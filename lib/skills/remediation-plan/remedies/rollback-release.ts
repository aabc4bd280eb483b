import { goBack } from './go-back'
import type { Remedy } from './remedy'

export const rollbackRelease: Remedy = async (situation) => {
  const { change } = situation.candidate
  if (change?.kind !== 'deploy') return null
  const { service } = change
  return goBack(situation, change, {
    target: { kind: 'release', service },
    operation: (values) => ({ type: 'rollback_release', service, ...values }),
    sameTarget: (other) => other.kind === 'deploy',
  })
}
