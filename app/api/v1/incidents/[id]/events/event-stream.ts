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
  let changed = true
  let ended = false
  let wake = (): void => {}

  const unwatch = source.watch(() => {
    changed = true
    wake()
  })

  function end(): void {
    ended = true
    unwatch()
    wake()
  }

  function encode(events: TimelineEvent[]): Uint8Array {
    lastSeq = events.at(-1)?.seq ?? lastSeq
    const frames = events.map((event) => `id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`)
    return Buffer.from(frames.join('') || ': heartbeat\n\n')
  }

  async function changeOrHeartbeat(): Promise<void> {
    if (!changed && !ended) {
      let timer: NodeJS.Timeout | undefined
      await new Promise<void>((resolve) => {
        wake = resolve
        timer = setTimeout(resolve, HEARTBEAT_MS)
      })
      clearTimeout(timer)
    }
    changed = false
  }

  /** After a failure the stream stays open: the watch calls again when the database is back. */
  async function readOn(): Promise<TimelineEvent[]> {
    try {
      return await source.read(lastSeq)
    } catch (error) {
      if (isRefusal(error)) end()
      else await explainFailure(error)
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
      await changeOrHeartbeat()
      const events = ended ? [] : await readOn()
      if (ended) controller.close()
      else controller.enqueue(encode(events))
    },
    cancel: end,
  })
}
