import { authenticate } from '@/app/api/_http/authenticate'
import { defineRoute } from '@/app/api/_http/define-route'
import { afterQuerySchema, operations } from '@/app/api/_http/operations'
import { parseOrRefuse } from '@/lib/domain/refusal'
import { authorise } from '@/lib/services/context'
import { listTimeline } from '@/lib/services/timeline/list'
import { watchTimeline } from '@/lib/services/timeline/watch'
import { eventStream } from './event-stream'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(
  operations.streamTimeline,
  async (ctx, { params, query, request }) => {
    // A browser that reconnects repeats the first URL, so the header is the newer of the two.
    const { after } = parseOrRefuse(afterQuerySchema, {
      after: request.headers.get('last-event-id') || query.after,
    })
    return eventStream({
      afterSeq: after,
      backlog: await listTimeline(ctx, params.id, after),
      async read(afterSeq) {
        const events = await listTimeline(ctx, params.id, afterSeq)
        // Checked after the read, so that no event newer than a revocation can get out.
        authorise(await authenticate(request), operations.streamTimeline.permission)
        return events
      },
      watch: (onChange) => watchTimeline(ctx, params.id, onChange),
      signal: request.signal,
    })
  },
)
