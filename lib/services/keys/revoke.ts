import { idSchema } from '@/lib/domain/access'
import { parseOrRefuse, Refusal } from '@/lib/domain/refusal'
import { audit } from '../audit'
import { authorise, type ServiceContext } from '../context'

export async function revokeKey(ctx: ServiceContext, keyId: string): Promise<void> {
  authorise(ctx, 'administer')
  const id = parseOrRefuse(idSchema, keyId)
  await ctx.db.$transaction(async (tx) => {
    const [revoked] = await tx.apiKey.updateManyAndReturn({
      where: { id, revokedAt: null },
      data: { revokedAt: new Date() },
    })
    if (!revoked) throw new Refusal('not_found', 'This key does not exist, or is already revoked')
    await audit(tx, ctx.actor, { verb: 'key.revoke', subject: id, detail: { name: revoked.name } })
  })
}
