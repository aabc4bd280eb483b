// People and API keys: what the forms send, and what the settings page shows.
import { z } from 'zod'
import { keyRoleSchema, userRoleSchema, type KeyRole, type UserRole } from './actor'

export const PASSWORD_LENGTH = { min: 8, max: 128 }

const name = z
  .string()
  .trim()
  .min(1, 'give a name')
  .max(100, 'use at most 100 characters')
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'leave out control characters')

const email = z.string().trim().toLowerCase().max(254).pipe(z.email('give an address like name@example.com'))
const password = z.string().max(PASSWORD_LENGTH.max, `use at most ${PASSWORD_LENGTH.max} characters`)
const newPassword = password.min(PASSWORD_LENGTH.min, `use at least ${PASSWORD_LENGTH.min} characters`)

export const signInSchema = z.object({ email, password })
export const newPersonSchema = z.object({ name, email, password: newPassword, role: userRoleSchema })
export const setupSchema = newPersonSchema.omit({ role: true }).extend({ token: z.string().trim() })
export const roleChangeSchema = z.object({ role: userRoleSchema })
export const passwordChangeSchema = z.object({ current: password, password: newPassword })
export const newKeySchema = z.object({ name, role: keyRoleSchema })

/** Of a person or a key. */
export const idSchema = z.string().regex(/^[\w-]{1,64}$/, 'This is not an id')

export interface PersonView {
  id: string
  name: string
  email: string
  role: UserRole
}

export interface KeyView {
  id: string
  name: string
  role: KeyRole
  /** The first characters of the key. */
  hint: string
  createdAt: string
}

export interface NewKey {
  id: string
  key: string
}
