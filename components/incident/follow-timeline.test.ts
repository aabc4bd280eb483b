import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { followTimeline } from './follow-timeline'

let sources: FakeSource[]

class FakeSource {
  closed = false
  onopen = () => {}
  onerror = () => {}
  onmessage?: (message: { data: string }) => void

  constructor(readonly url: string) {
    sources.push(this)
  }

  close() {
    this.closed = true
  }

  send(...seqs: number[]) {
    for (const seq of seqs) if (!this.closed) this.onmessage?.({ data: JSON.stringify({ seq }) })
  }
}

const latest = () => sources.at(-1)!

function follow(held: number[]) {
  const states: string[] = []
  const stop = followTimeline('i1', {
    lastSeq: () => held.at(-1) ?? 0,
    onEvent: ({ seq }) => held.push(seq),
    onState: (state) => states.push(state),
  })
  return { held, states, stop }
}

beforeEach(() => {
  sources = []
  vi.useFakeTimers()
  vi.stubGlobal('EventSource', FakeSource)
})

afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllGlobals()
})

test('after a drop it resumes from the last event held, and doubles none', () => {
  const { held, states } = follow([1, 2])
  latest().onopen()
  latest().send(3, 4)
  latest().onerror()
  vi.runAllTimers()
  latest().onopen()
  latest().send(4, 5)

  expect(sources.map(({ url, closed }) => [url, closed])).toEqual([
    ['/api/v1/incidents/i1/events?after=2', true],
    ['/api/v1/incidents/i1/events?after=4', false],
  ])
  expect(held).toEqual([1, 2, 3, 4, 5])
  expect(states).toEqual(['live', 'down', 'live'])
})

test('a hole in the numbers is fetched, not skipped', () => {
  const { held } = follow([])
  latest().send(1, 3, 4)
  vi.runAllTimers()
  expect(latest().url).toMatch(/after=1$/)
  latest().send(2, 3, 4)
  expect(held).toEqual([1, 2, 3, 4])
})

test('it never gives up, waits longer each time up to a limit, and is quick again once it got through', () => {
  follow([])
  const failAndWait = () => {
    const startMs = Date.now()
    latest().onerror()
    vi.runAllTimers()
    return Date.now() - startMs
  }
  expect(Array.from({ length: 7 }, failAndWait)).toEqual([500, 1000, 2000, 4000, 8000, 8000, 8000])
  latest().onopen()
  expect(failAndWait()).toBe(500)
})

test('stopping closes the stream, and calls off a retry', () => {
  follow([]).stop()
  const { stop } = follow([])
  latest().onerror()
  stop()
  vi.runAllTimers()
  expect(sources.map(({ closed }) => closed)).toEqual([true, true])
})
