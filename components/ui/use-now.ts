import { useSyncExternalStore } from 'react'

const TICK_MS = 5000

function subscribe(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS)
  return () => clearInterval(timer)
}

/** The time, to a few seconds. Null on the server and while hydrating, so that both render the same. */
export function useNow(): number | null {
  return useSyncExternalStore(
    subscribe,
    () => Math.ceil(Date.now() / TICK_MS) * TICK_MS,
    () => null,
  )
}
