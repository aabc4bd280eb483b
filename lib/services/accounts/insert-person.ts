import { randomUUID } from 'node:crypto'
import { hashPassword } from 'better-auth/crypto'
import type { z } from 'zod'
import type { newPersonSchema, PersonView } from '@/lib/domain/access'
import { Refusal } from '@/lib/domain/refusal'
import type { Transaction } from '../context'

/** Writes the rows that better-auth's sign-up would, which cannot join a transaction of ours. */
export async function insertPerson(
  tx: Transaction,
  { password, ...person }: z.output<typeof newPersonSchema>,
): Promise<PersonView> {
  if (await tx.user.findUnique({ where: { email: person.email } })) {
    throw new Refusal('conflict', `${person.email} already has an account`)
  }
  const id = randomUUID()
  const account = { id, accountId: id, providerId: 'credential', password: await hashPassword(password) }
  await tx.user.create({ data: { id, ...person, accounts: { create: account } } })
  return { id, ...person }
}
