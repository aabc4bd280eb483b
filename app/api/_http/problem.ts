import { STATUS_CODES } from 'node:http'
import { z } from 'zod'
import { explainFailure } from '@/app/_server/explain-failure'
import { isRefusal, type RefusalKind } from '@/lib/domain/refusal'

export const problemSchema = z.object({
  type: z.literal('about:blank'),
  title: z.string(),
  status: z.number(),
  detail: z.string(),
})

export const PROBLEM_TYPE = 'application/problem+json'

/** An error as RFC 9457 has it. */
export function problem(status: number, detail: string, headers?: Record<string, string>): Response {
  return Response.json(
    { type: 'about:blank', title: STATUS_CODES[status], status, detail },
    { status, headers: { 'Content-Type': PROBLEM_TYPE, 'Cache-Control': 'no-store', ...headers } },
  )
}

const statuses: Record<RefusalKind, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
}

export async function problemFor(error: unknown, request: Request): Promise<Response> {
  if (!isRefusal(error)) {
    const { status, message } = await explainFailure(error)
    return problem(status, message)
  }
  const headers = error.kind === 'unauthenticated' ? { 'WWW-Authenticate': challenge(request) } : undefined
  return problem(statuses[error.kind], error.message, headers)
}

/** Some senders give a Basic password only once challenged for it, but a browser would open a prompt. */
function challenge(request: Request): string {
  const isBrowser = request.headers.get('user-agent')?.startsWith('Mozilla/')
  return `${isBrowser ? 'Bearer' : 'Basic'} realm="OpsPilot"`
}
