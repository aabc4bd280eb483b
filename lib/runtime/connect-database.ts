import { PrismaPg } from '@prisma/adapter-pg'
import type { Database } from '@/lib/services/context'
import { PrismaClient } from '@/lib/services/generated/client'

export const CONNECT_TIMEOUT_MS = 10_000
/** Prisma's own 5 s would fail a decision that is only waiting its turn on a busy machine. */
const TRANSACTION_TIMEOUT_MS = 60_000

export function connectDatabase(url: string): Database {
  const adapter = new PrismaPg({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    // The adapter reads and writes times as if the session were in UTC.
    options: '-c TimeZone=UTC',
  })
  const transactionOptions = { maxWait: CONNECT_TIMEOUT_MS, timeout: TRANSACTION_TIMEOUT_MS }
  return new PrismaClient({ adapter, transactionOptions })
}
