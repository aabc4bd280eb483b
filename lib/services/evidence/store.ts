import type { EvidenceStore } from '@/lib/domain/evidence'
import type { Database } from '../context'

export function evidenceStore(db: Database, incidentId: string): EvidenceStore {
  return {
    async add(evidence) {
      const [{ number }] = await db.$queryRaw<[{ number: number }]>`
        WITH numbered AS (
          UPDATE "Incident" SET "lastEvidence" = "lastEvidence" + 1 WHERE id = ${incidentId}
          RETURNING id, "lastEvidence"
        )
        INSERT INTO "Evidence" ("incidentId", number, body)
        SELECT id, "lastEvidence", ${JSON.stringify(evidence)}::jsonb FROM numbered
        RETURNING number`
      return { ...evidence, id: `e${number}` }
    },
  }
}
