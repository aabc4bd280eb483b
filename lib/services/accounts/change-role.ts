import { roleChangeSchema } from '@/lib/domain/access'
import { parseOrRefuse } from '@/lib/domain/refusal'
import { audit } from '../audit'
import { authorise, type ServiceContext } from '../context'
import { changePeople } from './change-people'
import { findPerson } from './find-person'

export async function changeRole(ctx: ServiceContext, id: string, input: unknown): Promise<void> {
  authorise(ctx, 'administer')
  const { role } = parseOrRefuse(roleChangeSchema, input)
  await changePeople(ctx.db, async (tx) => {
    const { email, role: from } = await findPerson(tx, id)
    await tx.user.update({ where: { id }, data: { role } })
    await audit(tx, ctx.actor, {
      verb: 'account.change_role',
      subject: id,
      detail: { email, from, to: role },
    })
  })
}
