import type { TestProject } from 'vitest/node'
import { throwawayPostgres } from './throwaway-postgres'

declare module 'vitest' {
  interface ProvidedContext {
    postgresUrl: string
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const { url, release } = await throwawayPostgres()
  project.provide('postgresUrl', url)
  return release
}
