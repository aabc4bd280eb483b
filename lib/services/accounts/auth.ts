import { createHmac } from 'node:crypto'
import { prismaAdapter } from 'better-auth/adapters/prisma'
import { betterAuth, type BetterAuthOptions } from 'better-auth/minimal'
import type { Auth } from 'better-auth/types'
import { PASSWORD_LENGTH } from '@/lib/domain/access'
import type { Database, Installation } from '../context'

const SESSION_DAYS = 30

const settings = {
  // None of its routes is mounted, so it never builds a link from this.
  baseURL: 'http://localhost',
  emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: PASSWORD_LENGTH.max },
  user: { additionalFields: { role: { type: 'string', input: false } } },
  session: { expiresIn: SESSION_DAYS * 86_400, disableSessionRefresh: true },
  telemetry: { enabled: false },
  // Its failures are thrown, and logged where they are caught.
  logger: { disabled: true },
} satisfies BetterAuthOptions

type Options = typeof settings & Pick<BetterAuthOptions, 'database' | 'secret' | 'advanced'>

const instances = new WeakMap<Database, Auth<Options>>()

export function authOf({ db, secret }: Installation): Auth<Options> {
  const auth =
    instances.get(db) ??
    betterAuth<Options>({
      ...settings,
      secret,
      database: prismaAdapter(db, { provider: 'postgresql' }),
      advanced: { cookiePrefix: cookiePrefix(secret) },
    })
  instances.set(db, auth)
  return auth
}

/** Cookies ignore ports, so two installations on one host would otherwise sign each other's users out. */
function cookiePrefix(secret: string): string {
  return `opspilot-${createHmac('sha256', secret).update('cookie name').digest('hex').slice(0, 8)}`
}
