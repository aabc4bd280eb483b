import { userRoleSchema, type Actor } from '@/lib/domain/actor'
import type { Installation } from '../context'
import { authOf } from './auth'

/** Whose session the cookie holds. Nothing is cached, so a new role or a removal holds at once. */
export async function findUserActor(installation: Installation, headers: Headers): Promise<Actor | null> {
  const session = await authOf(installation).api.getSession({ headers })
  if (!session) return null
  const { id, name, role } = session.user
  return { kind: 'user', id, name, role: userRoleSchema.parse(role) }
}
