import type { Actor } from '@/lib/domain/actor'
import { maskText } from '@/lib/domain/masking'
import type { TimelineEvent } from '@/lib/domain/views'
import type { Transaction } from '../context'

/** Its payload is the id of the incident that has a new event. */
export const TIMELINE_CHANNEL = 'opspilot_timeline'

export type NewEvent = Pick<TimelineEvent, 'kind' | 'by' | 'text'> & { evidenceIds?: string[] }

export const bySystem: TimelineEvent['by'] = { kind: 'system', name: 'OpsPilot' }

export function byActor({ kind, name }: Actor): TimelineEvent['by'] {
  return { kind: 'person', name: kind === 'key' ? `API key ${name}` : name }
}

/** The incident's row hands out the numbers, so events commit in their order and leave no holes. */
export async function appendEvent(tx: Transaction, incidentId: string, event: NewEvent): Promise<void> {
  const { kind, by, text, evidenceIds = [] } = event
  await tx.$executeRaw`
    WITH numbered AS (
      UPDATE "Incident" SET "lastSeq" = "lastSeq" + 1 WHERE id = ${incidentId} RETURNING id, "lastSeq"
    ), added AS (
      INSERT INTO "TimelineEvent" ("incidentId", seq, at, kind, "byKind", "byName", text, "evidenceIds")
      SELECT id, "lastSeq", clock_timestamp(), ${kind}, ${by.kind}, ${by.name}, ${maskText(text)}, ${evidenceIds}::text[]
      FROM numbered
    )
    SELECT pg_notify(${TIMELINE_CHANNEL}, id) FROM numbered`
}
