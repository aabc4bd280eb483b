import { Refusal } from '@/lib/domain/refusal'
import { audit } from '../audit'
import { authorise, type ServiceContext } from '../context'
import { settleIncident } from '../incidents/settle'
import { appendEvent, byActor } from '../timeline/append'
import { changeAction } from './change'
import { startAction } from './start'
import { titleOf } from './view'

/** A person has carried out an approved L3. OpsPilot now measures whether it helped. */
export async function markActionDone(context: ServiceContext, id: string): Promise<void> {
  authorise(context, 'respond')
  await changeAction(context.db, id, async (tx, action) => {
    if (action.status !== 'manual') {
      throw new Refusal('conflict', 'Only approved work by hand that is still open can be marked as done')
    }
    const text = `Marked as done: ${titleOf(action)}.`
    await appendEvent(tx, action.incidentId, { kind: 'decision', by: byActor(context.actor), text })
    await startAction(tx, id)
    await settleIncident(tx, action.incidentId)
    await audit(tx, context.actor, { verb: 'action.mark-done', subject: id })
  })
}
