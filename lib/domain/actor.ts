import { z } from 'zod'

export const userRoleSchema = z.enum(['viewer', 'responder', 'admin'])
export type UserRole = z.infer<typeof userRoleSchema>
export const keyRoleSchema = z.enum([...userRoleSchema.options, 'ingest'])
export type KeyRole = z.infer<typeof keyRoleSchema>

export type Actor =
  | { kind: 'user'; id: string; name: string; role: UserRole }
  | { kind: 'key'; id: string; name: string; role: KeyRole }
  /** Whoever runs a command on the machine, and so holds the database anyway. */
  | { kind: 'operator'; id: 'cli'; name: string; role: 'admin' }

const rolesAllowed = {
  read: ['viewer', 'responder', 'admin'],
  ingest: ['ingest', 'responder', 'admin'],
  respond: ['responder', 'admin'],
  administer: ['admin'],
} satisfies Record<string, KeyRole[]>
export type Permission = keyof typeof rolesAllowed

export function may(role: KeyRole, permission: Permission): boolean {
  const allowed: KeyRole[] = rolesAllowed[permission]
  return allowed.includes(role)
}
