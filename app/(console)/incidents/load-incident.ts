import { cache } from 'react'
import { orNotFound, pageContext } from '@/app/_server/session'
import type { IncidentData } from '@/components/incident/incident-provider'
import { listEvidence } from '@/lib/services/evidence/list'
import { getIncident } from '@/lib/services/incidents/get'
import { listTimeline } from '@/lib/services/timeline/list'

export const loadIncident = cache(async (id: string): Promise<IncidentData> => {
  const ctx = await pageContext()
  // The timeline comes first. Whatever changes after it was read arrives as an event, and so is refreshed.
  const events = await orNotFound(listTimeline(ctx, id))
  const incident = await orNotFound(getIncident(ctx, id))
  return { events, incident, evidence: await listEvidence(ctx, id) }
})
