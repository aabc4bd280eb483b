import { Refusal } from '@/lib/domain/refusal'
import type { Database, Transaction } from '../context'

/** Runs changes to people one at a time, and undoes any that would leave no admin. */
export function changePeople<T>(db: Database, change: (tx: Transaction) => Promise<T>): Promise<T> {
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('opspilot people'))`
    const result = await change(tx)
    if ((await tx.user.count({ where: { role: 'admin' } })) === 0) {
      throw new Refusal('conflict', 'OpsPilot needs at least one admin. Make someone else an admin first')
    }
    return result
  })
}
