import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'

const POLL_MS = 100

/** Of all the processes on one database, only one at a time runs the work of this name. */
export async function oneAtATime<T>(databaseUrl: string, name: string, run: () => Promise<T>): Promise<T> {
  const client = new pg.Client(databaseUrl)
  // The work uses the same server, and reports its loss.
  client.on('error', () => {})
  await client.connect()
  try {
    // Waiting inside PostgreSQL would hold a snapshot, which deadlocks with CREATE INDEX CONCURRENTLY.
    const tryLock = 'SELECT WHERE pg_try_advisory_lock(hashtext($1))'
    while ((await client.query(tryLock, [`opspilot.${name}`])).rowCount === 0) await sleep(POLL_MS)
    return await run()
  } finally {
    await client.end()
  }
}
