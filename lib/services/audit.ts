import type { Actor } from '@/lib/domain/actor'
import { maskDeep } from '@/lib/domain/masking'
import type { Transaction } from './context'
import type { Prisma } from './generated/client'

interface Deed {
  /** Such as `approval.decide`. */
  verb: string
  /** The id of what it was done to. */
  subject: string
  detail?: Prisma.InputJsonObject
}

/** Call it in the transaction that makes the change. */
export async function audit(tx: Transaction, actor: Actor, deed: Deed): Promise<void> {
  await tx.auditEntry.create({
    data: { actorKind: actor.kind, actorId: actor.id, actorName: actor.name, ...maskDeep(deed) },
  })
}
