import type { PersonView } from '@/lib/domain/access'
import type { UserRole } from '@/lib/domain/actor'
import { addPerson } from '@/lib/services/accounts/add'
import { setUp } from '@/lib/services/accounts/set-up'
import { setupToken } from '@/lib/services/accounts/setup-token'
import { signIn } from '@/lib/services/accounts/sign-in'
import type { Installation } from '@/lib/services/context'
import { asRole } from './installation'

export const PASSWORD = 'only for tests'

/** What a browser would send back for these Set-Cookie lines. */
export function cookieFrom(lines: string[]): { cookie: string } {
  return { cookie: lines.map((line) => line.split(';')[0]).join('; ') }
}

/** Makes admin@example.com. */
export async function setUpAdmin(installation: Installation): Promise<void> {
  const token = await setupToken(installation)
  await setUp(installation, { token, name: 'admin', email: 'admin@example.com', password: PASSWORD })
}

/** Adds NAME@example.com and signs them in. There must be an admin already. */
export async function signedIn(
  installation: Installation,
  name: string,
  role: UserRole,
): Promise<PersonView & { headers: { cookie: string } }> {
  const login = { email: `${name}@example.com`, password: PASSWORD }
  const person = await addPerson(asRole(installation, 'admin'), { name, role, ...login })
  return { ...person, headers: cookieFrom(await signIn(installation, login)) }
}
