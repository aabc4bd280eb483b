import { formatDuration } from '@/lib/domain/format'
import { leftUnproven } from '@/lib/domain/incident-state'
import type { Outcome } from '@/lib/domain/outcome'
import type { Database } from '../context'
import type { Prisma } from '../generated/client'
import { changeIncident } from './change'
import { moveIncident } from './settle'

/** Closes incidents whose alerts have all been over for a while, and which hold nothing for a person to put right. */
export async function closeClearedIncidents(db: Database, clearForMs: number): Promise<void> {
  const cleared: Prisma.IncidentWhereInput = {
    open: true,
    status: { in: ['awaiting_approval', 'escalated'] },
    lastAlertAt: { not: null },
    alerts: { every: { partial: false, endsAt: { not: null, lte: new Date(Date.now() - clearForMs) } } },
    freezes: { none: {} },
  }
  const reason = `Its alerts have been over for ${formatDuration(clearForMs)}. Recovery was not measured.`
  const select = { id: true, actions: { select: { outcome: true } } }
  for (const { id, actions } of await db.incident.findMany({ where: cleared, select })) {
    if (actions.some(({ outcome }) => outcome !== null && leftUnproven(outcome as Outcome))) continue
    await changeIncident(db, id, async (tx, incident) => {
      const stillCleared = (await tx.incident.count({ where: { id, ...cleared } })) === 1
      if (stillCleared) await moveIncident(tx, incident, { status: 'resolved', reason })
    })
  }
}
