import { newPersonSchema, type PersonView } from '@/lib/domain/access'
import { parseOrRefuse } from '@/lib/domain/refusal'
import { audit } from '../audit'
import { authorise, type ServiceContext } from '../context'
import { changePeople } from './change-people'
import { insertPerson } from './insert-person'

export async function addPerson(ctx: ServiceContext, input: unknown): Promise<PersonView> {
  authorise(ctx, 'administer')
  const wanted = parseOrRefuse(newPersonSchema, input)
  return changePeople(ctx.db, async (tx) => {
    const person = await insertPerson(tx, wanted)
    const { id, email, role } = person
    await audit(tx, ctx.actor, { verb: 'account.add', subject: id, detail: { email, role } })
    return person
  })
}
