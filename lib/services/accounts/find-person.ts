import { idSchema } from '@/lib/domain/access'
import { parseOrRefuse, Refusal } from '@/lib/domain/refusal'
import type { Transaction } from '../context'
import type { User } from '../generated/client'

export async function findPerson(tx: Transaction, id: string): Promise<User> {
  const person = await tx.user.findUnique({ where: { id: parseOrRefuse(idSchema, id) } })
  if (!person) throw new Refusal('not_found', 'This person has no account')
  return person
}
