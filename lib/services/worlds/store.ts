import type { WorldStore } from '@/lib/domain/environment'
import type { Database } from '../context'
import type { Prisma } from '../generated/client'

export function worldStore(db: Database, incidentId: string): WorldStore {
  return {
    load: () =>
      db.simulatedWorld.findUniqueOrThrow({ where: { incidentId }, select: { state: true, revision: true } }),
    async save(state, expectedRevision) {
      const { count } = await db.simulatedWorld.updateMany({
        where: { incidentId, revision: expectedRevision },
        data: { state: state as Prisma.InputJsonValue, revision: { increment: 1 } },
      })
      return count === 1
    },
  }
}
