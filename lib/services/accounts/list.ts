import type { PersonView } from '@/lib/domain/access'
import { userRoleSchema } from '@/lib/domain/actor'
import { authorise, type ServiceContext } from '../context'

export async function listPeople(ctx: ServiceContext): Promise<PersonView[]> {
  authorise(ctx, 'administer')
  const rows = await ctx.db.user.findMany({ orderBy: [{ name: 'asc' }, { email: 'asc' }] })
  return rows.map(({ id, name, email, role }) => ({ id, name, email, role: userRoleSchema.parse(role) }))
}
