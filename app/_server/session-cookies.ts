import { parseSetCookieHeader, toCookieOptions } from 'better-auth/cookies'
import { cookies } from 'next/headers'
import { readSettings } from '@/lib/runtime/settings'

/** Unlike the request's own header, this has the cookies that a server action has just set. */
export async function cookieHeaders(): Promise<Headers> {
  return new Headers({ cookie: (await cookies()).toString() })
}

export async function setCookies(lines: string[]): Promise<void> {
  const jar = await cookies()
  const secure = readSettings().publicUrl?.startsWith('https:')
  for (const [name, cookie] of parseSetCookieHeader(lines.join(', '))) {
    jar.set(name, cookie.value, { ...toCookieOptions(cookie), secure })
  }
}
