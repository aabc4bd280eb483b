import pg from 'pg'
import type { Installation } from '../context'
import { TIMELINE_CHANNEL } from './append'

const RECONNECT_MS = 500

interface Watcher {
  incidentId: string
  onChange: () => void
}

const listeners = new Map<string, { watchers: Set<Watcher>; stop: () => void }>()

/**
 * Calls back whenever an incident's timeline may have grown, until the returned function is called.
 * All the watchers of a process share one connection, which is open only while there are some.
 */
export function watchTimeline(
  { databaseUrl }: Installation,
  incidentId: string,
  onChange: () => void,
): () => void {
  const { watchers, stop } = listeners.getOrInsertComputed(databaseUrl, () => {
    const watchers = new Set<Watcher>()
    return { watchers, stop: listen(databaseUrl, watchers) }
  })
  const watcher = { incidentId, onChange }
  watchers.add(watcher)
  return () => {
    if (!watchers.delete(watcher) || watchers.size > 0) return
    listeners.delete(databaseUrl)
    stop()
  }
}

function listen(connectionString: string, watchers: ReadonlySet<Watcher>): () => void {
  let client: pg.Client
  let retry: NodeJS.Timeout | undefined
  let stopped = false

  async function connect(): Promise<void> {
    const current = new pg.Client({
      connectionString,
      application_name: 'opspilot timeline',
      connectionTimeoutMillis: 5000,
      keepAlive: true,
    })
    client = current
    const drop = (): void => void current.end()
    current.on('error', drop)
    current.once('end', () => {
      if (!stopped) retry = setTimeout(() => void connect(), RECONNECT_MS)
    })
    current.on('notification', ({ payload }) => {
      for (const watcher of watchers) if (watcher.incidentId === payload) watcher.onChange()
    })
    try {
      await current.connect()
      await current.query(`LISTEN ${pg.escapeIdentifier(TIMELINE_CHANNEL)}`)
    } catch {
      return drop()
    }
    // Whatever was appended while nobody listened sent its notification to no one.
    for (const watcher of watchers) watcher.onChange()
  }

  void connect()
  return () => {
    stopped = true
    clearTimeout(retry)
    void client.end()
  }
}
