import type { TimelineEvent } from '@/lib/domain/views'
import { authorise, type ServiceContext } from '../context'
import { found } from '../incidents/found'

export async function listTimeline(
  context: ServiceContext,
  incidentId: string,
  afterSeq = 0,
): Promise<TimelineEvent[]> {
  authorise(context, 'read')
  const events = await context.db.incident
    .findUnique({ where: { id: incidentId } })
    .events({ where: { seq: { gt: afterSeq } }, orderBy: { seq: 'asc' } })
  return found(events).map(({ seq, at, kind, byKind, byName, text, evidenceIds }) => {
    const by = { kind: byKind, name: byName }
    return { seq, at: at.toISOString(), kind, by, text, evidenceIds } as TimelineEvent
  })
}
