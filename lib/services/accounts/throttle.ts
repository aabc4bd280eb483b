import { randomUUID } from 'node:crypto'
import { Refusal } from '@/lib/domain/refusal'
import type { Database, Transaction } from '../context'

export const MAX_WRONG_PASSWORDS = 10
const WINDOW_MINUTES = 5

/**
 * Runs a check of someone's password, unless too many have failed lately. better-auth limits only its own
 * HTTP routes, and by a client address that a header can forge, so tries are counted here, by email.
 */
export async function throttled<T>(db: Database, email: string, check: () => Promise<T>): Promise<T> {
  const identifier = identifierOf(email)
  // Counted before the check, so that tries made at the same moment cannot all slip through.
  await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('opspilot password tries'))`
    await tx.verification.deleteMany({ where: { expiresAt: { lt: new Date() } } })
    if ((await tx.verification.count({ where: { identifier } })) >= MAX_WRONG_PASSWORDS) {
      throw new Refusal('forbidden', `Too many wrong passwords. Try again in ${WINDOW_MINUTES} minutes`)
    }
    const expiresAt = new Date(Date.now() + WINDOW_MINUTES * 60_000)
    await tx.verification.create({ data: { id: randomUUID(), identifier, value: '', expiresAt } })
  })
  const result = await check()
  await forgetTries(db, email)
  return result
}

export async function forgetTries(tx: Transaction, email: string): Promise<void> {
  await tx.verification.deleteMany({ where: { identifier: identifierOf(email) } })
}

function identifierOf(email: string): string {
  return `password-try:${email}`
}
