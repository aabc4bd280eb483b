import { Refusal } from '@/lib/domain/refusal'
import { audit } from '../audit'
import { authorise, type ServiceContext } from '../context'
import { changeIncident } from '../incidents/change'
import { appendEvent, byActor } from '../timeline/append'

export async function liftFreeze(
  context: ServiceContext,
  incidentId: string,
  service: string,
): Promise<void> {
  authorise(context, 'respond')
  await changeIncident(context.db, incidentId, async (tx) => {
    const { count } = await tx.freeze.deleteMany({ where: { incidentId, service } })
    if (count === 0) throw new Refusal('conflict', `This incident holds no freeze on ${service}`)
    const text = `Lifted the freeze on ${service}.`
    await appendEvent(tx, incidentId, { kind: 'decision', by: byActor(context.actor), text })
    await audit(tx, context.actor, { verb: 'freeze.lift', subject: incidentId, detail: { service } })
  })
}
