import type { Installation } from '../context'
import { authOf } from './auth'

/** Ends the session that the cookie holds, and returns the Set-Cookie lines that clear it. */
export async function endSession(installation: Installation, headers: Headers): Promise<string[]> {
  const answer = await authOf(installation).api.signOut({ headers, returnHeaders: true })
  return answer.headers.getSetCookie()
}
