import { Refusal } from '@/lib/domain/refusal'
import type { Database, Transaction } from '../context'
import { changeIncident, type LockedIncident } from '../incidents/change'

export type LockedAction = LockedIncident['actions'][number]

export async function changeAction<T>(
  db: Database,
  id: string,
  change: (tx: Transaction, action: LockedAction, incident: LockedIncident) => Promise<T>,
): Promise<T> {
  const owner = await db.action.findUnique({ where: { id }, select: { incidentId: true, position: true } })
  if (!owner) throw new Refusal('not_found', 'There is no such action')
  return changeIncident(db, owner.incidentId, (tx, incident) =>
    change(tx, incident.actions[owner.position] as LockedAction, incident),
  )
}
