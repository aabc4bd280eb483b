import { goBack } from './go-back'
import { byHand, type Remedy } from './remedy'

export const rollbackConfig: Remedy = async (situation) => {
  const { change } = situation.candidate
  if (change?.kind !== 'config' && change?.kind !== 'flag') return null
  const { service, key } = change
  if (key === undefined) {
    return byHand(`Find which setting of ${service} was changed, and put it back: the record names none.`)
  }
  return goBack(situation, change, {
    target: { kind: 'config', service, key },
    operation: (values) => ({ type: 'rollback_config', service, key, ...values }),
    sameTarget: (other) => (other.kind === 'config' || other.kind === 'flag') && other.key === key,
  })
}
