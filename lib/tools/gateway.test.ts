import { describe, expect, it } from 'vitest'
import { createTracer } from '@/lib/tracing/tracer'
import { createGateway } from './gateway'

const period = { fromMs: 0, toMs: 1000 }
const line = { atMs: 1, service: 'cart', message: 'login with password=hunter2' }
const observation = {
  source: 'logs',
  component: 'cart',
  period,
  summary: line.message,
  exhibit: { kind: 'log-patterns', patterns: [{ template: line.message, sample: line.message }] },
}

function gatewayOn(logs, limits = {}) {
  const spans = []
  const evidence = { add: async (item) => ({ ...item, id: 'e1' }) }
  const tracer = createTracer((span) => spans.push(span))
  return {
    spans,
    ...createGateway({ connectors: [{ name: 'files', tools: { logs } }], evidence, tracer, limits }),
  }
}

describe('read', () => {
  it('tells empty from broken, absent, slow and badly asked', async () => {
    const answer = (logs, input = { period }) => gatewayOn(logs, { timeoutMs: 10 }).read('logs', input)
    const empty = async () => ({ rows: [] })
    expect(await answer(empty)).toMatchObject({ status: 'no_data' })
    expect(await answer(undefined)).toMatchObject({ status: 'error', problem: 'not_connected' })
    expect(await answer(() => new Promise(() => {}))).toMatchObject({ status: 'error', problem: 'timeout' })
    expect(await answer(empty, { period: { fromMs: 2, toMs: 1 } })).toMatchObject({
      problem: 'invalid_input',
    })
    expect(await answer(() => Promise.reject(new Error('no route to https://a:hunter2@logs')))).toMatchObject(
      {
        problem: 'failed',
        message: 'files failed to give logs: no route to https://a:[masked]@logs',
      },
    )
  })

  it('keeps to its budgets, and says so', async () => {
    const gateway = gatewayOn(async () => ({ rows: [line, line, line] }), { rows: 2, calls: 1 })
    expect(await gateway.read('logs', { period })).toMatchObject({ rows: [line, line], truncated: true })
    expect(await gateway.read('logs', { period })).toMatchObject({ status: 'error', problem: 'over_budget' })
  })

  it('traces a masked sample, never the bulk', async () => {
    const gateway = gatewayOn(async () => ({ rows: Array(500).fill(line) }))
    await gateway.read('logs', { period })
    const output = JSON.parse(gateway.spans[0].output)
    expect(output.rows).toBe(500)
    expect(output.sample.map(({ message }) => message)).toEqual(Array(3).fill('login with password=[masked]'))
  })
})

describe('cite', () => {
  it('stores masked evidence with the query that reproduces it', async () => {
    const gateway = gatewayOn(async () => ({ rows: [line] }))
    const evidence = await gateway.cite(await gateway.read('logs', { period }), observation)
    expect(evidence.query).toEqual({ tool: 'logs', connector: 'files', input: { period } })
    expect(JSON.stringify(evidence)).not.toContain('hunter2')
  })

  it('refuses a reading with no rows, and a source that the tool cannot show', async () => {
    const [empty, full] = [gatewayOn(async () => ({ rows: [] })), gatewayOn(async () => ({ rows: [line] }))]
    await expect(empty.cite(await empty.read('logs', { period }), observation)).rejects.toThrow('no evidence')
    const asMetric = { ...observation, source: 'metrics' }
    await expect(full.cite(await full.read('logs', { period }), asMetric)).rejects.toThrow('no evidence')
  })
})
