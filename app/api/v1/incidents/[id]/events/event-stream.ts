import { explainFailure } from '@/app/_server/explain-failure'
import { isRefusal } from '@/lib/domain/refusal'
import type { TimelineEvent } from '@/lib/domain/views'

export const HEARTBEAT_MS = 10_000

interface Source {
  afterSeq: number
  backlog: TimelineEvent[]
  /** Throws a Refusal once the client may no longer read. */
  read(afterSeq: number): Promise<TimelineEvent[]>
  /** Returns how to stop watching. */
  watch(onChange: () => void): () => void
  signal: AbortSignal
}

/**
 * A timeline as server-sent events. A notification only says "look again": events are always read from the
 * table, after the last one sent, so that none is lost or repeated whatever becomes of notifications.
 */
export function eventStream(source: Source): ReadableStream<Uint8Array> {
  let lastSeq = source.afterSeq
  // An event may have come between the backlog and the start of the watch.
  let due = true
  let ended = false
  let wake = (): void => {}

  function lookAgain(): void {
    due = true
    wake()
  }
  const unwatch = source.watch(lookAgain)
  const heartbeat = setInterval(lookAgain, HEARTBEAT_MS)

  function end(): void {
    ended = true
    unwatch()
    clearInterval(heartbeat)
    lookAgain()
  }

  function encode(events: TimelineEvent[]): Uint8Array {
    lastSeq = events.at(-1)?.seq ?? lastSeq
    const frames = events.map((event) => `id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`)
    return Buffer.from(frames.join('') || ': heartbeat\n\n')
  }

  /** After a failure the stream stays open: the watch calls again when the database is back. */
  async function readOn(): Promise<TimelineEvent[]> {
    try {
      return await source.read(lastSeq)
    } catch (error) {
      if (isRefusal(error)) end()
      else if (!ended) await explainFailure(error)
      return []
    }
  }

  if (source.signal.aborted) end()
  source.signal.addEventListener('abort', end)

  return new ReadableStream({
    start(controller) {
      controller.enqueue(Buffer.concat([Buffer.from('retry: 1000\n\n'), encode(source.backlog)]))
    },
    // Called only when the client has taken what was sent, so a slow one piles up nothing here.
    async pull(controller) {
      if (!due) await new Promise<void>((resolve) => (wake = resolve))
      due = false
      const events = ended ? [] : await readOn()
      if (ended) controller.close()
      else controller.enqueue(encode(events))
    },
    cancel: end,
  })
}
