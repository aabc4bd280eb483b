import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { isRefusal } from '@/lib/domain/refusal'
import { capture } from '@/test/captures'
import { sourceNamed } from './sources'

const NOW = Date.UTC(2027, 0, 4, 18, 2, 10)
const webhook = (body) => sourceNamed('alertmanager').parse(body, NOW)
const direct = (body) => sourceNamed('prometheus').parse(body, NOW)

describe("Alertmanager's webhook", () => {
  it.each(['firing', 'resolved', 'grouped-firing', 'grouped-resolved', 'grouped-mixed', 'truncated'])(
    'reads the %s capture, with the fingerprints and statuses that Alertmanager gave',
    (name) => {
      const body = capture(`alertmanager-${name}`)
      const { alerts, rejected } = webhook(body)
      expect(rejected).toEqual([])
      expect(alerts.map(({ fingerprint, resolved }) => [fingerprint, resolved])).toEqual(
        body.alerts.map(({ fingerprint, status }) => [fingerprint, status === 'resolved']),
      )
    },
  )

  it('takes the year 1 as no end', () => {
    expect(webhook(capture('alertmanager-firing')).alerts).toMatchObject([
      { name: 'Single', service: 'db', severity: 'warning', summary: 'one alert', endsAtMs: null },
    ])
  })

  it('marks the alerts of a group that was cut short', () => {
    const { alerts } = webhook(capture('alertmanager-truncated-false-resolved'))
    expect(alerts.map(({ partial }) => partial)).toEqual([true, true])
  })

  it('needs nothing but labels', () => {
    expect(webhook({ alerts: [{ labels: { alertname: 'Up', code: 500, empty: '' } }] }).alerts).toMatchObject(
      [
        {
          name: 'Up',
          service: null,
          severity: null,
          resolved: false,
          startsAtMs: null,
          labels: { code: '500' },
        },
      ],
    )
  })

  it('rejects a bad alert by its field, and keeps the rest', () => {
    const good = { labels: { alertname: 'Up' } }
    const { alerts, rejected } = webhook({
      alerts: [
        good,
        {},
        { ...good, startsAt: 'noon' },
        { labels: { a: [] } },
        { labels: {} },
        { ...good, status: 'x' },
      ],
    })
    expect(alerts).toHaveLength(1)
    expect(rejected.map(({ index, reason }) => [index, reason.split(':')[0]])).toEqual([
      [1, 'labels'],
      [2, 'startsAt'],
      [3, 'labels.a'],
      [4, 'labels'],
      [5, 'status'],
    ])
  })

  it('refuses a body with no alerts, or too many', () => {
    expect(() => webhook({ status: 'firing' })).toThrow('alerts: expected a list of alerts')
    expect(() => webhook({ alerts: Array(20_001).fill({}) })).toThrow('at most 20000 alerts')
  })

  it('masks secrets in labels and annotations', () => {
    const labels = { alertname: 'Down', dsn: 'postgres://app:hunter2@db/shop', api_key: 'hunter2' }
    const parsed = webhook({ alerts: [{ labels, annotations: { summary: 'failed with password=hunter2' } }] })
    expect(parsed.alerts).toHaveLength(1)
    expect(JSON.stringify(parsed)).not.toContain('hunter2')
  })
})

describe('alerts straight from Prometheus or vmalert', () => {
  it.each(['prometheus-direct-firing', 'vmalert-direct-resolved'])('reads %s', (name) => {
    const body = capture(name)
    expect(direct(body).alerts).toMatchObject(
      body.map(({ endsAt }) => ({
        name: 'CheckoutErrors',
        service: 'checkout',
        endsAtMs: Date.parse(endsAt),
      })),
    )
  })

  it('gives an alert the same fingerprint by either route', () => {
    const [sent] = capture('alertmanager-firing').alerts
    expect(direct([{ labels: sent.labels }]).alerts).toMatchObject([
      { fingerprint: sent.fingerprint, endsAtMs: NOW + 300_000 },
    ])
  })
})

it('answers any JSON with alerts, rejects or a refusal', async () => {
  const alert = fc.record(
    { labels: fc.jsonValue(), annotations: fc.jsonValue(), endsAt: fc.jsonValue() },
    { requiredKeys: [] },
  )
  await fc.assert(
    fc.property(fc.jsonValue(), fc.array(alert), (body, items) => {
      const { alerts, rejected } = direct(items)
      expect(alerts.length + rejected.length).toBe(items.length)
      try {
        webhook(body)
      } catch (error) {
        expect(isRefusal(error)).toBe(true)
      }
    }),
    { seed: 1 },
  )
})
