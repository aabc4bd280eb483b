import { maskText } from '@/lib/domain/masking'
import { reasonSchema } from '@/lib/domain/queries'
import { parseOrRefuse, Refusal } from '@/lib/domain/refusal'
import { audit } from '../audit'
import { authorise, type ServiceContext } from '../context'
import { byActor } from '../timeline/append'
import { changeIncident } from './change'
import { moveIncident } from './settle'

export async function resolveIncident(context: ServiceContext, id: string, input: unknown): Promise<void> {
  authorise(context, 'respond')
  const reason = maskText(parseOrRefuse(reasonSchema, input).reason)
  const by = byActor(context.actor)
  await changeIncident(context.db, id, async (tx, incident) => {
    if (!incident.open) throw new Refusal('conflict', 'This incident is already closed')
    if (incident.status === 'remediating') {
      throw new Refusal('conflict', 'An action is under way. Wait for its result, as it may need undoing')
    }
    await moveIncident(tx, incident, { status: 'resolved', reason: `Resolved by ${by.name}: ${reason}` }, by)
    await audit(tx, context.actor, { verb: 'incident.resolve', subject: id, detail: { reason } })
  })
}
