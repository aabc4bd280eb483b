import type { Installation } from '@/lib/services/context'
import { connectDatabase } from './connect-database'
import { shippedData } from './shipped-data'
import { loadConfig } from './load-config'
import { readSettings } from './settings'

/** Each of Next.js's bundles has a copy of this module, and they must share one pool. */
const shared = globalThis as { opspilotInstallation?: Installation }

function connect(): Installation {
  const { home, databaseUrl, secret } = readSettings()
  if (!databaseUrl || !secret) throw new Error('Start the console with "opspilot start" or "npm run dev".')
  const config = loadConfig(home)
  return { db: connectDatabase(databaseUrl), databaseUrl, secret, config, ...shippedData() }
}

/** The process that starts the console has prepared the database, and hands on its address and the secret. */
export async function consoleInstallation(): Promise<Installation> {
  return (shared.opspilotInstallation ??= connect())
}
