import type { TraceSpan } from '@/lib/domain/views'
import { authorise, type ServiceContext } from '../context'
import { found } from '../incidents/found'

export async function listSpans(context: ServiceContext, incidentId: string): Promise<TraceSpan[]> {
  authorise(context, 'read')
  const rows = await context.db.incident
    .findUnique({ where: { id: incidentId } })
    .spans({ orderBy: { startMs: 'asc' }, omit: { incidentId: true } })
  return found(rows).map((row) => ({
    ...row,
    kind: row.kind as TraceSpan['kind'],
    input: JSON.parse(row.input) as unknown,
    output: JSON.parse(row.output) as unknown,
  }))
}
