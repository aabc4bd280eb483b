import { keyRoleSchema, type Actor } from '@/lib/domain/actor'
import type { Installation } from '../context'
import { keyHash } from './key-hash'

/** Null for a key that is unknown or revoked. Nothing is cached, so a revocation holds at once everywhere. */
export async function findKeyActor({ db }: Installation, key: string): Promise<Actor | null> {
  const row = await db.apiKey.findUnique({
    where: { hash: keyHash(key) },
    select: { id: true, name: true, role: true, revokedAt: true },
  })
  if (!row || row.revokedAt) return null
  return { kind: 'key', id: row.id, name: row.name, role: keyRoleSchema.parse(row.role) }
}
