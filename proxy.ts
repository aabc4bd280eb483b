import { NextResponse, type NextRequest } from 'next/server'
import { ASKED_FOR_HEADER } from '@/app/_server/return-path'
import { problem } from '@/app/api/_http/problem'
import { readSettings } from '@/lib/runtime/settings'

/** It decides nothing about access: every page, action and route checks for itself. */
export function proxy(request: NextRequest): Response {
  try {
    decodeURIComponent(request.nextUrl.pathname)
  } catch {
    // Next.js would answer 500.
    return problem(400, 'The path is not valid percent-encoded UTF-8')
  }
  const headers = new Headers(request.headers)
  // A layout is not told its URL, and sign-in has to lead back to it.
  headers.set(ASKED_FOR_HEADER, request.nextUrl.pathname + request.nextUrl.search)
  // Next.js refuses a server action whose Origin is not this header, which a reverse proxy may not pass on.
  const { publicUrl } = readSettings()
  if (headers.get('origin') === publicUrl) headers.set('x-forwarded-host', new URL(publicUrl).host)
  return NextResponse.next({ request: { headers } })
}

/** API requests pass it by, for speed, unless their path needs decoding. */
export const config = { matcher: ['/((?!api/|_next/).*)', '/api/(.*%.*)'] }
