import type { Database, Transaction } from '../context'
import type { Prisma } from '../generated/client'
import { found } from './found'
import { withActions } from './view'

export type LockedIncident = Prisma.IncidentGetPayload<{ include: typeof withActions }>

/** Reads an incident and holds its row, which also guards its actions and approvals. */
export async function lockIncident(tx: Transaction, id: string): Promise<LockedIncident> {
  await tx.$executeRaw`SELECT FROM "Incident" WHERE id = ${id} FOR NO KEY UPDATE`
  return found(await tx.incident.findUnique({ where: { id }, include: withActions }))
}

/** Changes to one incident take turns, and each sees what the last one left. */
export function changeIncident<T>(
  db: Database,
  id: string,
  change: (tx: Transaction, incident: LockedIncident) => Promise<T>,
): Promise<T> {
  return db.$transaction(async (tx) => change(tx, await lockIncident(tx, id)))
}
