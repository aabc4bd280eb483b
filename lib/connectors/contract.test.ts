import { describe, expect, it } from 'vitest'
import { contains } from '@/lib/domain/time'
import { tools } from '@/lib/domain/tools'
import { testContext } from '@/test/agent-context'
import { demoWorld } from '@/test/demo-world'
import { recordedDemo, snapshotFolder } from '@/test/snapshot-folder'
import { openSnapshot, snapshotConnector } from './snapshot'

const DEMO = 'db-pool-exhausted'
const { symptoms, environment } = await demoWorld(DEMO)
const recording = await recordedDemo(DEMO)
const period = symptoms.window

/** Each holds the same incident. */
const connectors = {
  simulated: async () => environment.connectors[0],
  snapshot: async () => (await openSnapshot(snapshotFolder(recording))).connector,
  'snapshot, read lazily': async () => snapshotConnector(snapshotFolder(recording)),
}

const timedTools = ['metrics', 'logs', 'spans', 'changes', 'slow-queries'] as const
const timesOf = (row) => row.points?.map(([second]) => second * 1000) ?? [row.atMs ?? row.startMs]
const distinct = (rows, field) => [...new Set(rows.map((row) => row[field]))].sort()

describe.each(Object.entries(connectors))('the %s connector', (_name, open) => {
  async function reader() {
    const gateway = testContext({ connectors: [await open()] }).tools
    return async (tool, input) => {
      const reading = await gateway.read(tool, input)
      expect(reading).not.toHaveProperty('problem')
      return reading.rows
    }
  }

  it('gives rows that fit each tool', async () => {
    const read = await reader()
    for (const tool of [...timedTools, 'cluster', 'topology']) {
      const rows = await read(tool, timedTools.includes(tool) ? { period } : {})
      expect(rows.length).toBeGreaterThan(0)
      expect(tools[tool].row.array().parse(rows)).toEqual(rows)
    }
  })

  it.each(timedTools)('keeps %s to the period, both ends included', async (tool) => {
    const read = await reader()
    const all = (await read(tool, { period })).flatMap(timesOf)
    expect(all.every((atMs) => contains(period, atMs))).toBe(true)

    const instant = { fromMs: all[0], toMs: all[0] }
    expect(new Set((await read(tool, { period: instant })).flatMap(timesOf))).toEqual(new Set([all[0]]))
    expect(await read(tool, { period: { fromMs: 0, toMs: 1000 } })).toEqual([])
    expect(await read(tool, { period: { fromMs: period.toMs + 1, toMs: period.toMs + 60_000 } })).toEqual([])
  })

  it.each(timedTools)('keeps %s to the services', async (tool) => {
    const read = await reader()
    const all = await read(tool, { period })
    const own = await read(tool, { period, services: ['order-service', 'absent'] })
    expect(own.length).toBeGreaterThan(0)
    expect(own).toEqual(all.filter((row) => row.service === 'order-service'))
    expect(await read(tool, { period, services: [] })).toEqual([])
  })

  it('keeps metrics to the signals and names, with points oldest first', async () => {
    const read = await reader()
    expect(distinct(await read('metrics', { period, signals: ['cpu', 'errors'] }), 'signal')).toEqual([
      'cpu',
      'errors',
    ])
    const named = await read('metrics', { period, names: ['http_error_ratio'] })
    expect(distinct(named, 'name')).toEqual(['http_error_ratio'])
    expect(timesOf(named[0])).toEqual(timesOf(named[0]).toSorted((a, b) => a - b))
    expect(await read('metrics', { period, names: ['http_error_ratio'], signals: ['cpu'] })).toEqual([])
  })

  it('takes the text to find in logs literally', async () => {
    const read = await reader()
    expect(distinct(await read('logs', { period, contains: '(total=8' }), 'service')).toEqual([
      'order-service',
    ])
    expect(await read('logs', { period, contains: '.*' })).toEqual([])
  })

  it('keeps cluster objects to the kinds and the namespace, with the cluster-wide ones', async () => {
    const read = await reader()
    expect(distinct(await read('cluster', { namespace: 'shop', kinds: ['Pod', 'Node'] }), 'kind')).toEqual([
      'Node',
      'Pod',
    ])
    expect(distinct(await read('cluster', { namespace: 'other' }), 'kind')).toEqual(['Node'])
  })
})
