import { runner } from 'node-pg-migrate'
import { packagePath } from './package-path'

const silent = (): void => {}

/** Applies what is new in prisma/migrations. Processes that start together take turns. */
export async function migrate(databaseUrl: string): Promise<void> {
  await runner({
    databaseUrl,
    dir: packagePath('prisma', 'migrations'),
    direction: 'up',
    // Outside `public`, which then holds exactly what schema.prisma describes.
    migrationsSchema: 'migrations',
    createMigrationsSchema: true,
    migrationsTable: 'applied',
    singleTransaction: true,
    advisoryLockMode: 'wait',
    logger: { info: silent, warn: silent, error: silent },
  })
}
