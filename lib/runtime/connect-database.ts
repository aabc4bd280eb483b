import { PrismaPg } from '@prisma/adapter-pg'
import type { Database } from '@/lib/services/context'
import { PrismaClient } from '@/lib/services/generated/client'

export function connectDatabase(url: string): Database {
  // The adapter reads and writes times as if the session were in UTC.
  const adapter = new PrismaPg({ connectionString: url, options: '-c TimeZone=UTC' })
  return new PrismaClient({ adapter })
}
