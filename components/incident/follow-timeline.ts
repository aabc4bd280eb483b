import type { TimelineEvent } from '@/lib/domain/views'

export type StreamState = 'connecting' | 'live' | 'down'

const FIRST_RETRY_MS = 500
const LONGEST_RETRY_MS = 8000

interface Follower {
  /** The number of the last event held. */
  lastSeq(): number
  onEvent(event: TimelineEvent): void
  onState(state: StreamState): void
}

/**
 * Hands on each later event once and in order, until the returned function is called. It reconnects by
 * itself, since EventSource gives up for good after an error status, such as a proxy's 502 during a restart.
 */
export function followTimeline(incidentId: string, follower: Follower): () => void {
  let source: EventSource
  let retry: ReturnType<typeof setTimeout> | undefined
  let retryMs = FIRST_RETRY_MS

  function connect(): void {
    source = new EventSource(`/api/v1/incidents/${incidentId}/events?after=${follower.lastSeq()}`)
    source.onopen = () => {
      retryMs = FIRST_RETRY_MS
      follower.onState('live')
    }
    source.onmessage = ({ data }: MessageEvent<string>) => {
      const event = JSON.parse(data) as TimelineEvent
      const expected = follower.lastSeq() + 1
      if (event.seq === expected) follower.onEvent(event)
      else if (event.seq > expected) reconnect()
    }
    source.onerror = reconnect
  }

  function reconnect(): void {
    source.close()
    follower.onState('down')
    retry = setTimeout(connect, retryMs)
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS)
  }

  connect()
  return () => {
    source.close()
    clearTimeout(retry)
  }
}
