import { afterEach, beforeEach, describe, expect, it } from 'vitest'
import { capture } from '@/test/captures'
import { asRole, testInstallation } from '@/test/installation'
import { closeClearedIncidents } from '../incidents/close-cleared'
import { listIncidents } from '../incidents/list'
import { resolveIncident } from '../incidents/resolve'
import { fuseAlerts } from './fuse'
import { ingestAlerts } from './ingest'
import { listAlerts } from './list'

let installation, admin
beforeEach(async () => {
  installation = await testInstallation()
  admin = asRole(installation, 'admin')
})
afterEach(() => installation.close())

const start = Date.now()
const at = (minutes) => new Date(start + minutes * 60_000).toISOString()
const labels = { alertname: 'Errors', service: 'cart' }
const firing = (from, more = {}) => ({ status: 'firing', labels: { ...labels, ...more }, startsAt: at(from) })
const resolved = (from, to) => ({ status: 'resolved', labels, startsAt: at(from), endsAt: at(to) })
const send = (...alerts) => ingestAlerts(admin, 'alertmanager', { alerts })
const statuses = async () => (await listAlerts(admin, {})).items.map(({ status }) => status)
const incidents = async () => {
  await fuseAlerts(installation)
  return (await listIncidents(admin, {})).items
}

describe('an alert', () => {
  it.each([
    ['sent twice', [firing(-9), firing(-9)], 'firing'],
    ['that ends', [firing(-9), resolved(-9, -5)], 'resolved'],
    ['whose firing arrives after its end', [resolved(-9, -5), firing(-9)], 'resolved'],
    ['that fires again', [resolved(-9, -5), firing(-2)], 'firing'],
    ['whose earlier end arrives late', [firing(-2), resolved(-9, -5)], 'firing'],
  ])('%s has one row and the right status, in one request or two', async (_name, alerts, status) => {
    await send(...alerts)
    expect(await statuses()).toEqual([status])
    await installation.db.alert.deleteMany()
    for (const alert of alerts) await send(alert)
    expect(await statuses()).toEqual([status])
  })

  it('with no times fires, ends and fires again', async () => {
    for (const status of ['firing', 'resolved', 'firing']) {
      await send({ status, labels })
      expect(await statuses()).toEqual([status])
    }
  })

  it('from Prometheus lapses at its end, and lives while it is sent again', async () => {
    const post = (to) => ingestAlerts(admin, 'prometheus', [{ labels, startsAt: at(-9), endsAt: at(to) }])
    await post(-1)
    expect(await statuses()).toEqual(['resolved'])
    await post(4)
    expect(await statuses()).toEqual(['firing'])
    expect(await incidents()).toHaveLength(1)
  })

  it('that fires with its old start, long after it was resolved, fires again', async () => {
    await send(resolved(-90, -60))
    await installation.db.alert.updateMany({ data: { receivedAt: at(-60) } })
    await send(firing(-90))
    expect(await statuses()).toEqual(['firing'])
    expect(await incidents()).toHaveLength(1)
  })

  it('with times far in the future is listed, and can end', async () => {
    const never = '9999-12-31T23:59:59-05:00'
    await ingestAlerts(admin, 'prometheus', [{ labels, startsAt: never, endsAt: never }])
    expect(await statuses()).toEqual(['firing'])
    await send({ status: 'resolved', labels, startsAt: never })
    expect(await statuses()).toEqual(['resolved'])
  })

  it('may hold any character', async () => {
    await send(firing(-1, { alertname: '订单 \0 \ud800 \'"; --' }))
    expect(await incidents()).toMatchObject([{ title: '订单 � � \'"; -- on cart' }])
  })
})

it('lists by status and name, a page at a time', async () => {
  await ingestAlerts(admin, 'alertmanager', capture('alertmanager-grouped-mixed'))
  await send(firing(-1))
  const first = await listAlerts(admin, { name: 'Mixed', limit: 2 })
  const second = await listAlerts(admin, { name: 'Mixed', limit: 2, cursor: first.nextCursor })
  expect([first.total, second.nextCursor]).toEqual([3, null])
  expect([...first.items, ...second.items].map((alert) => alert.labels.pod).sort()).toEqual(['a', 'b', 'c'])
  expect((await listAlerts(admin, { status: 'firing' })).total).toBe(2)
  await expect(listAlerts(admin, { cursor: 'x' })).rejects.toThrow('cursor')
})

describe('fusing', () => {
  it('makes one incident for a service, even when workers race', async () => {
    await send(firing(-1, { pod: 'a' }), firing(-1, { pod: 'b' }), firing(-1, { service: 'mail' }))
    await Promise.all([fuseAlerts(installation), fuseAlerts(installation)])
    await send(firing(0, { alertname: 'Down', severity: 'critical' }))
    const all = await incidents()
    expect(all.map(({ service, severity }) => [service, severity]).sort()).toEqual([
      ['cart', 'critical'],
      ['mail', 'warning'],
    ])
    expect((await listAlerts(admin, {})).items.filter(({ incidentId }) => incidentId === null)).toEqual([])
  })

  it('opens nothing for a flap, a repeat or an alert that is already over', async () => {
    await send(resolved(-20, -15))
    expect(await incidents()).toEqual([])
    await send(firing(-9))
    const [{ id }] = await incidents()
    await send(resolved(-9, -5))
    await send(firing(-2))
    expect(await incidents()).toHaveLength(1)
    await resolveIncident(admin, id, { reason: 'Known' })
    await send(firing(-2))
    expect(await incidents()).toHaveLength(1)
    await send(firing(-1))
    expect(await incidents()).toHaveLength(2)
  })
})

it('closes an incident once its alerts have cleared, but not on a group that was cut short', async () => {
  const statusAfter = async (body) => {
    await ingestAlerts(admin, 'alertmanager', body)
    await closeClearedIncidents(installation.db, 300_000)
    return (await incidents())[0].status
  }
  await send(firing(-20))
  await fuseAlerts(installation)
  await installation.db.incident.updateMany({ data: { status: 'escalated' } })
  expect(await statusAfter({ alerts: [firing(-20)] })).toBe('escalated')
  expect(await statusAfter({ alerts: [resolved(-20, -1)] })).toBe('escalated')
  expect(await statusAfter({ alerts: [resolved(-20, -10)], truncatedAlerts: 1 })).toBe('escalated')
  expect(await statusAfter({ alerts: [resolved(-20, -10)] })).toBe('resolved')
})
