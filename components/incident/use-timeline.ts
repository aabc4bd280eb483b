import { focusManager, onlineManager } from '@tanstack/react-query'
import { useEffect, useRef, useState, useSyncExternalStore } from 'react'
import type { TimelineEvent } from '@/lib/domain/views'
import { followTimeline, type StreamState } from './follow-timeline'

export interface Timeline {
  events: TimelineEvent[]
  stream: StreamState
}

export function useTimeline(incidentId: string, initial: TimelineEvent[]): Timeline {
  const [events, setEvents] = useState(initial)
  const [stream, setStream] = useState<StreamState>('connecting')
  const lastSeq = useRef(initial.at(-1)?.seq ?? 0)
  // A browser allows six connections to a host, so streams in hidden tabs would starve the one in view.
  const visible = useSyncExternalStore(
    focusManager.subscribe,
    () => focusManager.isFocused(),
    () => true,
  )
  const online = useSyncExternalStore(
    onlineManager.subscribe,
    () => onlineManager.isOnline(),
    () => true,
  )

  // Opened anew whenever the network comes or goes: the old connection may be dead without a sign.
  useEffect(() => {
    if (!visible) return
    return followTimeline(incidentId, {
      lastSeq: () => lastSeq.current,
      onEvent(event) {
        lastSeq.current = event.seq
        setEvents((earlier) => [...earlier, event])
      },
      onState: setStream,
    })
  }, [incidentId, visible, online])

  return { events, stream }
}
