import { isAPIError } from 'better-auth/api'
import { signInSchema } from '@/lib/domain/access'
import { parseOrRefuse, Refusal } from '@/lib/domain/refusal'
import type { Installation } from '../context'
import { authOf } from './auth'
import { throttled } from './throttle'

/** Returns the Set-Cookie lines of the new session. */
export async function signIn(installation: Installation, input: unknown): Promise<string[]> {
  const body = parseOrRefuse(signInSchema, input)
  try {
    const { headers } = await throttled(installation.db, body.email, () =>
      authOf(installation).api.signInEmail({ body, returnHeaders: true }),
    )
    return headers.getSetCookie()
  } catch (error) {
    if (isAPIError(error) && error.status === 'UNAUTHORIZED') {
      throw new Refusal('unauthenticated', 'The email or the password is wrong')
    }
    throw error
  }
}
