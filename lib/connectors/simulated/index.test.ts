import { expect, it } from 'vitest'
import { symptomsSchema } from '@/lib/domain/incident'
import { packagePath } from '@/lib/runtime/package-path'
import { demoNames, demoWorld } from '@/test/demo-world'
import { loadScenarios } from '.'

it('loads every demo, each with a window of 15 minutes and a baseline of 30 before it', () => {
  const scenarios = loadScenarios(packagePath('scenarios', 'demo'))
  expect(scenarios.map(({ name }) => name)).toEqual(demoNames)
  for (const scenario of scenarios) {
    expect(symptomsSchema.parse(scenario.start(10_000_000).symptoms)).toMatchObject({
      window: { fromMs: 9_100_000, toMs: 10_000_000 },
      baseline: { fromMs: 7_300_000, toMs: 9_099_999 },
    })
  }
})

it('takes profiles from the scenario, and allows nothing for a service that it does not have', async () => {
  const { environment } = await demoWorld('slow-sql')
  expect(environment.profile('review-service')).toMatchObject({
    mode: 'auto',
    readCache: { key: 'cache.reads.enabled', enabledValue: 'true' },
  })
  expect(environment.profile('absent').mode).toBe('shadow')
})

it.each([
  [
    { 'name: stock-service': 'name: other' },
    'services.1.calls: stock-service is not listed after its caller',
  ],
  [{ 'poolSizeKey: db': 'poolSizeKey: x' }, "x.pool.maxSize is not in the service's config"],
  [{ 'table: ratings': 'table: other' }, 'other is not one of its tables'],
  [{ 'key: rates': 'key: other' }, 'changes.0: there is no such service or key'],
  [{ 'reviews, rows: 4800000': 'other, rows: 4800000' }, 'drifts.0: there is no such service or table'],
])('refuses a scenario with the slip %j', async (rename, message) => {
  await expect(demoWorld('slow-sql', { rename })).rejects.toThrow(message)
})
