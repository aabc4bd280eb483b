import { explainFailure } from '@/app/_server/explain-failure'
import { isRefusal, type RefusalKind } from '@/lib/domain/refusal'
import { problem } from './problem'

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
