import { randomBytes } from 'node:crypto'
import { hashPassword } from 'better-auth/crypto'
import { Refusal } from '@/lib/domain/refusal'
import { audit } from '../audit'
import { authorise, type ServiceContext } from '../context'
import { forgetTries } from './throttle'

/** Gives an account a new, random password and ends its sessions. It is the way back in for a sole admin. */
export async function resetPassword(ctx: ServiceContext, email: string): Promise<{ password: string }> {
  authorise(ctx, 'administer')
  const user = await ctx.db.user.findUnique({ where: { email: email.trim().toLowerCase() } })
  if (!user) throw new Refusal('not_found', `No account has the email ${email}`)
  const password = randomBytes(18).toString('base64url')
  const data = { password: await hashPassword(password) }
  await ctx.db.$transaction(async (tx) => {
    await tx.account.updateMany({ where: { userId: user.id, providerId: 'credential' }, data })
    await tx.session.deleteMany({ where: { userId: user.id } })
    await forgetTries(tx, user.email)
    await audit(tx, ctx.actor, { verb: 'account.reset_password', subject: user.id })
  })
  return { password }
}
