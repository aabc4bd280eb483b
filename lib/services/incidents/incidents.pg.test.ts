import { afterEach, beforeEach, expect, it } from 'vitest'
import { asRole, testInstallation } from '@/test/installation'
import { reportComplaint } from '../complaints/report'
import { runScenario } from '../scenarios/run'
import { appendEvent, bySystem } from '../timeline/append'
import { listTimeline } from '../timeline/list'
import { getIncident } from './get'
import { listIncidents } from './list'
import { resolveIncident } from './resolve'
import { getStatistics } from './statistics'

let installation, admin
beforeEach(async () => {
  installation = await testInstallation()
  admin = asRole(installation, 'admin')
})
afterEach(() => installation.close())

const complain = async (text) => (await reportComplaint(admin, { text })).incidentId
const titles = async (query) => (await listIncidents(admin, query)).items.map(({ title }) => title)

it('lists open incidents first, then the newest, across pages', async () => {
  const ids = [await complain('a'), await complain('b'), await complain('c'), await complain('d')]
  for (const id of [ids[1], ids[3]]) await resolveIncident(admin, id, { reason: 'Over' })
  const seen = []
  let cursor
  do {
    const page = await listIncidents(admin, { limit: 1, cursor })
    seen.push(page.items[0].title)
    cursor = page.nextCursor
  } while (cursor)
  expect(seen).toEqual(['c', 'a', 'd', 'b'])
  expect(await titles({ status: 'closed' })).toEqual(['d', 'b'])
})

it('searches for words as they are typed', async () => {
  await complain('Disk at 100%')
  await complain('100 orders fail')
  expect(await titles({ q: '100%' })).toEqual(['Disk at 100%'])
  expect(await titles({ q: 'FAIL orders' })).toEqual(['100 orders fail'])
  expect(await titles({ q: 'INC-1' })).toEqual(['Disk at 100%'])
})

it('masks a secret in a complaint before it is stored', async () => {
  const incident = await getIncident(admin, await complain('Cannot sign in with password: hunter2'))
  expect(incident.symptoms.complaint.text).toBe('Cannot sign in with password: [masked]')
  expect(JSON.stringify(await installation.db.incident.findMany())).not.toContain('hunter2')
})

it('numbers a timeline with no holes while many write', async () => {
  const id = await complain('a')
  const event = { kind: 'progress', by: bySystem, text: 'x' }
  await Promise.all(Array.from({ length: 20 }, () => appendEvent(installation.db, id, event)))
  expect((await listTimeline(admin, id, 1)).map(({ seq }) => seq)).toEqual(
    Array.from({ length: 20 }, (_, n) => n + 2),
  )
  await expect(listTimeline(admin, 'unknown')).rejects.toMatchObject({ kind: 'not_found' })
})

it('leaves demos out of the statistics', async () => {
  await complain('a')
  await runScenario(admin, 'slow-sql')
  expect(await getStatistics(admin)).toMatchObject({ open: 1, medianMsToRecover: null })
})
