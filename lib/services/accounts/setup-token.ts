import { createHmac } from 'node:crypto'
import type { Transaction } from '../context'

/** What the first admin must show; null once an account exists. Every process derives the same one. */
export async function setupToken({
  db,
  secret,
}: {
  db: Transaction
  secret: string
}): Promise<string | null> {
  if (await db.user.findFirst({ select: { id: true } })) return null
  return createHmac('sha256', secret).update('first admin').digest('hex').slice(0, 32)
}
