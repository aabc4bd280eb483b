import { randomBytes, randomUUID } from 'node:crypto'
import { newKeySchema, type NewKey } from '@/lib/domain/access'
import { parseOrRefuse } from '@/lib/domain/refusal'
import { audit } from '../audit'
import { authorise, type ServiceContext } from '../context'
import { KEY_PREFIX, keyHash } from './key-hash'

/** The only time that the key itself is known. */
export async function createKey(ctx: ServiceContext, input: unknown): Promise<NewKey> {
  authorise(ctx, 'administer')
  const { name, role } = parseOrRefuse(newKeySchema, input)
  const id = randomUUID()
  const key = KEY_PREFIX + randomBytes(32).toString('hex')
  await ctx.db.$transaction(async (tx) => {
    await tx.apiKey.create({ data: { id, name, role, hash: keyHash(key), hint: key.slice(0, 10) } })
    await audit(tx, ctx.actor, { verb: 'key.create', subject: id, detail: { name, role } })
  })
  return { id, key }
}
