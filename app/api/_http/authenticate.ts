import { Refusal } from '@/lib/domain/refusal'
import { consoleInstallation } from '@/lib/runtime/console-installation'
import { readSettings } from '@/lib/runtime/settings'
import { findUserActor } from '@/lib/services/accounts/find-user-actor'
import type { ServiceContext } from '@/lib/services/context'
import { findKeyActor } from '@/lib/services/keys/find-key-actor'
import { KEY_PREFIX } from '@/lib/services/keys/key-hash'

/** Finds who sent a request: a key if it carries one, else the user of its session cookie. */
export async function authenticate({ headers, method }: Request): Promise<ServiceContext> {
  const installation = await consoleInstallation()
  const credential = credentialIn(headers.get('authorization') ?? '')
  // Any other credential may be meant for a reverse proxy in front, and must not hide the cookie.
  const actor = credential.startsWith(KEY_PREFIX)
    ? await findKeyActor(installation, credential)
    : await findUserActor(installation, headers)
  if (!actor) {
    throw new Refusal(
      'unauthenticated',
      credential
        ? 'This API key is unknown or revoked'
        : 'Sign in, or send an API key as "Authorization: Bearer KEY" or as the Basic password',
    )
  }
  if (actor.kind === 'user' && method !== 'GET' && method !== 'HEAD' && !isSameOrigin(headers)) {
    throw new Refusal(
      'forbidden',
      "A session can change things only from OpsPilot's own pages. Use an API key",
    )
  }
  return { ...installation, actor }
}

function credentialIn(authorization: string): string {
  const [scheme = '', value = ''] = authorization.split(/ +/, 2)
  if (scheme.toLowerCase() === 'bearer') return value
  if (scheme.toLowerCase() !== 'basic') return ''
  const userAndPassword = Buffer.from(value, 'base64').toString()
  return userAndPassword.slice(userAndPassword.indexOf(':') + 1).trim()
}

function isSameOrigin(headers: Headers): boolean {
  const origin = headers.get('origin') ?? ''
  if (origin === readSettings().publicUrl) return true
  return URL.canParse(origin) && new URL(origin).host === headers.get('host')
}
