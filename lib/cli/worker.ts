import pino from 'pino'
import { oneAtATime } from '@/lib/runtime/one-at-a-time'
import type { OpenInstallation } from '@/lib/runtime/open-installation'
import { startWorker } from '@/lib/runtime/worker'
import { withInstallation } from './with-installation'

/** A worker runs for as long as `run` does. */
export async function withWorker(installation: OpenInstallation, run: () => Promise<void>): Promise<void> {
  if (installation.secretSource === 'database') {
    console.error('The secret is kept in the database. To keep it apart, see docs/configuration.md.')
  }
  const log = pino(pino.destination({ fd: 2, sync: true }))
  // DBOS migrates its tables as it launches, and takes no lock for that.
  const running = await oneAtATime(installation.databaseUrl, 'launch', () => startWorker(installation, log))
  await run().finally(() => running.stop())
}

export function worker(): Promise<void> {
  return withInstallation((installation, stop) =>
    withWorker(installation, () => {
      console.log('The worker is ready.')
      return stop
    }),
  )
}
