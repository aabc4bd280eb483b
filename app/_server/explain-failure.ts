import pino from 'pino'
import { maskText } from '@/lib/domain/masking'
import { consoleInstallation } from '@/lib/runtime/console-installation'
import { databaseAnswers } from '@/lib/services/health/database-answers'

const log = pino({ name: 'console' }, process.stderr)

export const DATABASE_DOWN = 'OpsPilot cannot reach its database. Try again shortly'

/** Logs an unexpected failure, and says what the user may know of it. */
export async function explainFailure(error: unknown): Promise<{ status: 500 | 503; message: string }> {
  log.error(maskText((error instanceof Error && error.stack) || String(error)))
  // Asking is surer than telling apart the many errors that a lost connection comes as.
  const databaseIsUp = await consoleInstallation().then(databaseAnswers, () => false)
  return databaseIsUp
    ? { status: 500, message: 'Something went wrong in OpsPilot. Its log has the details' }
    : { status: 503, message: DATABASE_DOWN }
}
