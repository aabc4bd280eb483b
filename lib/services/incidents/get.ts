import type { Incident, Symptoms } from '@/lib/domain/incident'
import type { IncidentDetail } from '@/lib/domain/views'
import { authorise, type ServiceContext } from '../context'
import { found } from './found'
import { incidentView, withActions } from './view'

export async function getIncident(context: ServiceContext, id: string): Promise<IncidentDetail> {
  authorise(context, 'read')
  // Each relation is a query of its own, and they must agree.
  const row = await context.db.$transaction(
    async (tx) => ({
      ...found(await tx.incident.findUnique({ where: { id }, include: withActions })),
      freezes: await tx.freeze.findMany({ where: { incidentId: id } }),
    }),
    { isolationLevel: 'RepeatableRead' },
  )
  const intake = row.intake as Incident | null
  return {
    ...incidentView(row),
    symptoms: row.symptoms as Symptoms,
    impact: intake && {
      timeline: intake.timeline,
      affected: intake.affected,
      facts: intake.facts,
      dependencies: intake.dependencies,
    },
    manualSteps: row.manualSteps,
    freezes: row.freezes.map(({ service, reason, since }) => ({
      service,
      reason,
      since: since.toISOString(),
    })),
    lastSeq: row.lastSeq,
  }
}
