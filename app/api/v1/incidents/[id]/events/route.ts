import { authenticate } from '@/app/api/_http/authenticate'
import { afterQuerySchema, operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { parseOrRefuse } from '@/lib/domain/refusal'
import { listTimeline } from '@/lib/services/timeline/list'
import { watchTimeline } from '@/lib/services/timeline/watch'
import { eventStream } from './event-stream'

export const { GET, POST, PUT, PATCH, DELETE } = route(
  operations.streamTimeline,
  async (ctx, { params, query, request }) => {
    // A browser that reconnects repeats the first URL, so the header is the newer of the two.
    const { after } = parseOrRefuse(afterQuerySchema, {
      after: request.headers.get('last-event-id') || query.after,
    })
    return eventStream({
      afterSeq: after,
      backlog: await listTimeline(ctx, params.id, after),
      read: async (afterSeq) => listTimeline(await authenticate(request), params.id, afterSeq),
      watch: (onChange) => watchTimeline(ctx, params.id, onChange),
      signal: request.signal,
    })
  },
)
