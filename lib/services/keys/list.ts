import type { KeyView } from '@/lib/domain/access'
import { keyRoleSchema } from '@/lib/domain/actor'
import { authorise, type ServiceContext } from '../context'

/** The keys that still work, newest first. */
export async function listKeys(ctx: ServiceContext): Promise<KeyView[]> {
  authorise(ctx, 'administer')
  const rows = await ctx.db.apiKey.findMany({ where: { revokedAt: null }, orderBy: { createdAt: 'desc' } })
  return rows.map(({ id, name, role, hint, createdAt }) => ({
    id,
    name,
    role: keyRoleSchema.parse(role),
    hint,
    createdAt: createdAt.toISOString(),
  }))
}
