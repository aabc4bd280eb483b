import { renderReport } from '@/lib/domain/report/render-report'
import type { ServiceContext } from '../context'
import { listEvidence } from '../evidence/list'
import { getIncident } from '../incidents/get'
import { listTimeline } from '../timeline/list'

/** The incident's report as it stands now, in Markdown. */
export async function getReport(context: ServiceContext, incidentId: string): Promise<string> {
  const incident = await getIncident(context, incidentId)
  const events = await listTimeline(context, incidentId)
  // Evidence is read last and only ever grows, so every id cited above is in it.
  const evidence = await listEvidence(context, incidentId)
  return renderReport({ incident, timeline: events.filter(({ seq }) => seq <= incident.lastSeq), evidence })
}
