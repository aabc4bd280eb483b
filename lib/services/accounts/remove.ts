import { audit } from '../audit'
import { authorise, type ServiceContext } from '../context'
import { changePeople } from './change-people'
import { findPerson } from './find-person'

/** Their sessions go with them. */
export async function removePerson(ctx: ServiceContext, id: string): Promise<void> {
  authorise(ctx, 'administer')
  await changePeople(ctx.db, async (tx) => {
    const { email } = await findPerson(tx, id)
    await tx.user.delete({ where: { id } })
    await audit(tx, ctx.actor, { verb: 'account.remove', subject: id, detail: { email } })
  })
}
