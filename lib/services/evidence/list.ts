import type { Evidence } from '@/lib/domain/evidence'
import { authorise, type ServiceContext } from '../context'
import { found } from '../incidents/found'

export async function listEvidence(context: ServiceContext, incidentId: string): Promise<Evidence[]> {
  authorise(context, 'read')
  const rows = await context.db.incident
    .findUnique({ where: { id: incidentId } })
    .evidence({ orderBy: { number: 'asc' } })
  return found(rows).map(({ number, body }) => ({ id: `e${number}`, ...(body as Omit<Evidence, 'id'>) }))
}
