import { DBOS } from '@dbos-inc/dbos-sdk'
import type { TestProject } from 'vitest/node'
import { migrate } from '@/lib/runtime/migrate'
import { createDatabase, throwawayPostgres } from './throwaway-postgres'

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string
    migratedTemplate: string
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const { url, release } = await throwawayPostgres()
  try {
    const template = await createDatabase(url)
    await migrate(template)
    await DBOS.migrate(template)
    project.provide('postgresUrl', url)
    project.provide('migratedTemplate', new URL(template).pathname.slice(1))
  } catch (error) {
    await release()
    throw error
  }
  return release
}
