import type { Database } from '../context'
import { changeIncident } from '../incidents/change'
import { settleIncident } from '../incidents/settle'
import { expireTicket } from './tickets'

export async function expireOverdueApprovals(db: Database): Promise<void> {
  const overdue = await db.action.findMany({
    where: { approval: { status: 'pending', expiresAt: { lte: new Date() } } },
    select: { id: true, incidentId: true },
  })
  for (const { id, incidentId } of overdue) {
    await changeIncident(db, incidentId, async (tx, incident) => {
      const action = incident.actions.find((each) => each.id === id && each.status === 'awaiting_approval')
      if (!action) return
      await expireTicket(tx, action, 'nobody decided in time')
      await settleIncident(tx, incidentId)
    })
  }
}
