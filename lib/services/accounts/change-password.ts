import { hashPassword, verifyPassword } from 'better-auth/crypto'
import { passwordChangeSchema } from '@/lib/domain/access'
import { parseOrRefuse, Refusal } from '@/lib/domain/refusal'
import { audit } from '../audit'
import type { ServiceContext } from '../context'
import { signIn } from './sign-in'
import { throttled } from './throttle'

/** Changes the actor's own password and ends all their sessions. Returns the Set-Cookie lines of a new one. */
export async function changePassword(ctx: ServiceContext, input: unknown): Promise<string[]> {
  const { db, actor } = ctx
  const account = await db.account.findFirst({
    where: { userId: actor.id, providerId: 'credential' },
    include: { user: true },
  })
  const hash = account?.password
  if (!hash) throw new Refusal('forbidden', 'Only a person who signs in with a password can change it')
  const { current, password } = parseOrRefuse(passwordChangeSchema, input)
  const { email } = account.user
  await throttled(db, email, async () => {
    if (await verifyPassword({ hash, password: current })) return
    throw new Refusal('forbidden', 'The current password is wrong')
  })
  const data = { password: await hashPassword(password) }
  await db.$transaction(async (tx) => {
    await tx.account.update({ where: { id: account.id }, data })
    await tx.session.deleteMany({ where: { userId: actor.id } })
    await audit(tx, actor, { verb: 'account.change_password', subject: actor.id })
  })
  return signIn(ctx, { email, password })
}
