import type { Operation, Target } from '@/lib/domain/actions'
import { MASK, maskDeep } from '@/lib/domain/masking'
import type { Change } from '@/lib/domain/telemetry'
import { targetName } from '@/lib/skills/target-name'
import { whyNotKnownGood } from '../known-good'
import { byHand, type Situation, type Suggestion } from './remedy'

interface Rollback {
  target: Target
  operation(values: { from: string; to: string }): Operation
  /** Whether another change to the service wrote the same value. */
  sameTarget(other: Change): boolean
}

/** Undoes one change, provided that nothing has come after it. */
export async function goBack(situation: Situation, change: Change, rollback: Rollback): Promise<Suggestion> {
  const subject = targetName(rollback.target)
  const history = situation.changes.filter(
    (other) => other.service === change.service && rollback.sameTarget(other),
  )
  const view = await situation.inspect(rollback.target)
  const { from: earlier, to: current } = maskDeep(change)

  if (earlier === undefined || current === undefined) {
    return byHand(
      `Look up what ${subject} was before it last changed, and put that back: the record does not say.`,
    )
  }
  const { evidence, change: blamed } = situation.candidate
  const proven = evidence.some(({ id, role }) => id === blamed?.evidenceId && role === 'proof')
  // The verdict on a cause must not vouch for a change that only its timing ties to it.
  if (!proven && situation.verdict === 'confirmed') {
    return byHand(
      `Check whether the change of ${subject} to ${current} matters: only its timing suggests so.`,
    )
  }
  if (history.some(({ atMs }) => atMs > change.atMs) || (view && view.value !== current)) {
    return byHand(
      `Find out who changed ${subject} again after it became ${current}, and agree with them whether to go back to ${earlier}.`,
    )
  }
  if (view && view.previous !== null && view.previous !== earlier) {
    return byHand(
      `Check the history of ${subject} before going back: the record says it was ${earlier}, but the target says ${view.previous}.`,
    )
  }
  if (earlier.includes(MASK) && view?.previous === null) {
    return byHand(
      `Restore the earlier value of ${subject} by hand: it is a secret, and the target keeps no history.`,
    )
  }

  const inForce = {
    fromMs: history.findLast(({ atMs }) => atMs < change.atMs)?.atMs ?? -Infinity,
    toMs: change.atMs,
  }
  const doubt = [earlier, current].some((value) => value.includes(MASK))
    ? 'The values are secret, so the earlier one cannot be matched to a healthy period.'
    : whyNotKnownGood(situation, change.service, inForce)
  return {
    kind: 'action',
    operation: rollback.operation({ from: current, to: earlier }),
    rationale: `${proven ? 'The evidence' : 'Timing alone'} ties the fault to the change of ${subject} from ${earlier} to ${current}. ${
      doubt ?? `The service was measured healthy with ${earlier}.`
    }`,
    undo: `Set ${subject} to ${current} again, from the rollback point.`,
    view,
    knownGood: doubt === null,
  }
}
