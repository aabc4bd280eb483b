import type { RecordedSpan } from '@/lib/domain/views'
import type { Database } from '../context'

export interface SpanStore {
  record(span: RecordedSpan): void
  /** Waits until all that was recorded is written. */
  flush(): Promise<void>
}

/** Writes behind the agents' backs, in batches. A span that cannot be written never stops a fix. */
export function spanStore(db: Database, incidentId: string, onError: (error: unknown) => void): SpanStore {
  let waiting: RecordedSpan[] = []
  let writing = Promise.resolve()

  async function writeWaiting(): Promise<void> {
    const data = waiting.map((span) => ({ ...span, incidentId }))
    waiting = []
    await db.traceSpan.createMany({ data })
  }

  return {
    record(span) {
      if (waiting.push(span) === 1) writing = writing.then(writeWaiting).catch(onError)
    },
    flush: () => writing,
  }
}
