import { accessSync, constants, mkdirSync } from 'node:fs'
import pg from 'pg'
import { messageOf, Refusal } from '@/lib/domain/refusal'
import type { Installation } from '@/lib/services/context'
import { CONNECT_TIMEOUT_MS, connectDatabase } from './connect-database'
import { shippedData } from './shipped-data'
import { loadConfig } from './load-config'
import { migrate } from './migrate'
import { joinPrivatePostgres, type PrivatePostgres } from './postgres/private-postgres'
import { resolveSecret, type Secret } from './resolve-secret'
import { readSettings, type Settings } from './settings'

export interface OpenInstallation extends Installation {
  secretSource: Secret['source']
  close(): Promise<void>
}

async function reachPostgres(url: string): Promise<PrivatePostgres> {
  try {
    const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS })
    await client.connect().finally(() => client.end())
  } catch (error) {
    // A name with several addresses fails once for each.
    const cause: unknown = error instanceof AggregateError ? error.errors[0] : error
    throw new Refusal('invalid', `DATABASE_URL: cannot connect: ${messageOf(cause)}`)
  }
  return { url, release: async () => {} }
}

function createHome({ home, databaseUrl }: Settings): void {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 })
    if (!databaseUrl) accessSync(home, constants.W_OK)
  } catch (error) {
    throw new Refusal('invalid', `OPSPILOT_HOME: cannot use the folder: ${messageOf(error)}`)
  }
}

/** Everything that a command needs, with the database up and migrated. */
export async function openInstallation(settings: Settings = readSettings()): Promise<OpenInstallation> {
  createHome(settings)
  const config = loadConfig(settings.home)
  const shipped = shippedData()
  const postgres = await (settings.databaseUrl
    ? reachPostgres(settings.databaseUrl)
    : joinPrivatePostgres(settings.home))
  const db = connectDatabase(postgres.url)
  const close = (): Promise<void> => db.$disconnect().finally(postgres.release)
  try {
    await migrate(postgres.url).catch((error: unknown) => {
      throw new Refusal('conflict', `The database could not be migrated: ${messageOf(error)}`)
    })
    const { value: secret, source: secretSource } = await resolveSecret(db, settings)
    return { db, databaseUrl: postgres.url, secret, secretSource, config, ...shipped, close }
  } catch (error) {
    await close()
    throw error
  }
}
