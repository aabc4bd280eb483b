import { createHmac, randomBytes } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { Refusal } from '@/lib/domain/refusal'
import type { Database, Transaction } from '@/lib/services/context'
import type { Settings } from './settings'

const SECRET_ROW = 'secret'
const FINGERPRINT_ROW = 'secret-fingerprint'

export interface Secret {
  value: string
  source: 'environment' | 'file' | 'database'
}

type SecretSettings = Pick<Settings, 'home' | 'databaseUrl' | 'secret'>

const generate = (): string => randomBytes(32).toString('hex')

/** The stored value, which is the offered one only if there was none. */
async function firstValue(tx: Transaction, name: string, offered: string): Promise<string> {
  await tx.setting.createMany({ data: { name, value: offered }, skipDuplicates: true })
  return (await tx.setting.findUniqueOrThrow({ where: { name } })).value
}

async function findSecret(tx: Transaction, settings: SecretSettings, file: string): Promise<Secret> {
  if (settings.secret) return { source: 'environment', value: settings.secret }
  if (settings.databaseUrl) return { source: 'database', value: await firstValue(tx, SECRET_ROW, generate()) }
  return { source: 'file', value: existsSync(file) ? readFileSync(file, 'utf8').trim() : generate() }
}

/** The installation's secret, made on first use. Any other than the first is refused. */
export function resolveSecret(db: Database, settings: SecretSettings): Promise<Secret> {
  const file = path.join(settings.home, 'secret')
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('opspilot.secret'))`
    const secret = await findSecret(tx, settings, file)
    const fingerprint = createHmac('sha256', secret.value).update(FINGERPRINT_ROW).digest('hex')
    if ((await firstValue(tx, FINGERPRINT_ROW, fingerprint)) !== fingerprint) {
      throw new Refusal(
        'conflict',
        'This database was set up with another secret, without which its rollback points cannot be read. Set OPSPILOT_SECRET to that secret.',
      )
    }
    if (secret.source === 'file' && !existsSync(file)) {
      writeFileSync(file, `${secret.value}\n`, { mode: 0o600, flush: true })
    }
    // Whoever sets the variable has taken the secret over, so a dump of the database need not hold it.
    if (secret.source === 'environment') await tx.setting.deleteMany({ where: { name: SECRET_ROW } })
    return secret
  })
}
