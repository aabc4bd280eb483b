import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { barOn, ticksIn, timeAxis } from './time-axis'

const T0 = Date.parse('2026-03-01T10:00:00Z')
const from = (offsetMs, durationMs) => ({ startMs: T0 + offsetMs, endMs: T0 + offsetMs + durationMs })

it('draws a single span to scale', () => {
  expect(barOn(timeAxis([from(0, 200)]), from(50, 100))).toEqual({ left: 0.25, width: 0.5 })
})

it('keeps a 50 ms investigation readable beside an hour of waiting and a 14 s verification', () => {
  const axis = timeAxis([from(0, 50), from(3_600_000, 14_000)])
  expect(axis.map(({ idle }) => idle)).toEqual([false, true, false])
  const [investigation, wait, verification] = axis.map(({ width }) => width)
  expect(wait).toBeLessThan(0.06)
  expect(investigation).toBeGreaterThan(0.25)
  expect(verification).toBeGreaterThan(investigation)
})

it('folds nothing while any span runs', () => {
  const axis = timeAxis([from(0, 1000), from(100, 10), from(900, 500)])
  expect(axis.some(({ idle }) => idle)).toBe(false)
})

it('has no stretches for no spans, and one for a span that took no time', () => {
  expect(timeAxis([])).toEqual([])
  expect(timeAxis([from(0, 0)])).toMatchObject([{ left: 0, width: 1 }])
})

it('puts ticks at round offsets that leave room for their labels', () => {
  const [work, wait] = timeAxis([from(0, 14_000), from(20_000, 14_000)])
  expect(ticksIn(work, 0.1).map(({ offsetMs }) => offsetMs)).toEqual([0, 5000, 10_000])
  expect(ticksIn(work, 0.6)).toEqual([])
  expect(ticksIn(wait, 0.01)).toEqual([])
})

it('keeps every bar on the axis, and in the order of time', async () => {
  const interval = fc
    .tuple(fc.nat(1e7), fc.nat(1e5))
    .map(([offsetMs, durationMs]) => from(offsetMs, durationMs))
  const intervals = fc.array(interval, { minLength: 1 })
  await fc.assert(
    fc.property(intervals, intervals, (roots, spans) => {
      const axis = timeAxis(roots)
      let previousLeft = 0
      for (const span of spans.toSorted((a, b) => a.startMs - b.startMs)) {
        const { left, width } = barOn(axis, span)
        expect(left).toBeGreaterThanOrEqual(previousLeft - 1e-9)
        expect(width).toBeGreaterThanOrEqual(-1e-9)
        expect(left + width).toBeLessThanOrEqual(1 + 1e-9)
        previousLeft = left
      }
    }),
    { seed: 7 },
  )
})
