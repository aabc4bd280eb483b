import { inject } from 'vitest'
import type { KeyRole } from '@/lib/domain/actor'
import { configSchema } from '@/lib/domain/config'
import { connectDatabase } from '@/lib/runtime/connect-database'
import { shippedData } from '@/lib/runtime/shipped-data'
import type { Installation, ServiceContext } from '@/lib/services/context'
import { createDatabase } from './throwaway-postgres'

export type TestInstallation = Installation & { close(): Promise<void> }

/** A new, migrated database of its own. For `*.pg.test.ts` files. */
export async function testInstallation(overrides: Partial<Installation> = {}): Promise<TestInstallation> {
  const databaseUrl = await createDatabase(inject('postgresUrl'), inject('migratedTemplate'))
  const db = connectDatabase(databaseUrl)
  return {
    db,
    databaseUrl,
    secret: 'a-secret-that-is-only-used-in-tests',
    config: configSchema.parse({}),
    ...shippedData(),
    ...overrides,
    close: () => db.$disconnect(),
  }
}

export function asRole(installation: Installation, role: KeyRole): ServiceContext {
  return { ...installation, actor: { kind: 'key', id: `key-${role}`, name: `${role}-key`, role } }
}
