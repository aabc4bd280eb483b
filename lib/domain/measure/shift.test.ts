import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { loadSkillParams } from '@/lib/runtime/load-skill-params'
import { compare, shiftRulesSchema } from './shift'

const rules = shiftRulesSchema.parse(loadSkillParams()['impact-mapping'].shift)
const repeat = (value, count) => Array(count).fill(value)

/** A point a second: the baseline ends at second -1, and the window begins at 0. */
function compared(before, during, { signal = 'latency', unit = 'ms', gapMs = 0 } = {}) {
  const points = [
    ...before.map((value, i) => [i - before.length - gapMs / 1000, value]),
    ...during.map((value, i) => [i, value]),
  ]
  const periods = { baseline: { fromMs: -1e9, toMs: -1 - gapMs }, window: { fromMs: 0, toMs: 1e9 } }
  return compare({ signal, unit, points }, periods, rules)
}

describe('compare', () => {
  it('finds the onset and the level of a step, in five points or five thousand', () => {
    expect(compared([100, 104, 98], [101, 99, 100, 400, 420])).toMatchObject({
      baseline: 100,
      current: 410,
      shift: { direction: 'up', onsetMs: 3000 },
    })
    const long = compared(repeat(100, 5000), [...repeat(100, 4990), ...repeat(400, 10)])
    expect(long.shift.onsetMs).toBe(4_990_000)
  })

  it('takes neither a blip nor a trifle for a shift, even in a constant series', () => {
    expect(
      compared(repeat(100, 50), [...repeat(100, 20), 900, 900, 900, ...repeat(100, 40)]).shift,
    ).toBeNull()
    expect(compared(repeat(100, 50), repeat(120, 50)).shift).toBeNull()
    expect(compared(repeat(1, 50), repeat(4, 50)).shift).toBeNull()
    expect(compared(repeat(0, 50), repeat(0.002, 50), { signal: 'errors', unit: 'ratio' }).shift).toBeNull()
    expect(compared(repeat(0, 50), repeat(0, 50), { signal: 'errors', unit: 'count' }).shift).toBeNull()
  })

  it('counts only a turn for the worse', () => {
    expect(compared(repeat(400, 9), repeat(20, 9)).shift).toBeNull()
    const availability = compared(repeat(100, 9), repeat(90, 9), { signal: 'availability', unit: '%' })
    expect(availability.shift.direction).toBe('down')
  })

  it('is not misled by spikes in the baseline or by holes in the data', () => {
    const found = compared([100, 5000, 101, NaN, 99, 100], [NaN, 300, Infinity, 310, 305])
    expect(found).toMatchObject({ baseline: 100, baselineSamples: 5, current: 305 })
  })

  it('dates a fault that began before the window, unless the baseline lies far back', () => {
    const before = [...repeat(100, 20), 400, 400]
    expect(compared(before, repeat(400, 9)).shift).toMatchObject({ onsetMs: -2000, precedented: false })
    expect(compared(before, repeat(400, 9), { gapMs: 3_600_000 }).shift.onsetMs).toBe(0)
  })

  it('says when the baseline has seen the like', () => {
    const before = [...repeat(100, 20), ...repeat(400, 6), ...repeat(100, 20)]
    expect(compared(before, [100, 100, 400, 400, 400]).shift.precedented).toBe(true)
  })

  it('lets the start of the window stand in for an empty baseline, and says so', () => {
    const found = compared([], [...repeat(100, 6), ...repeat(400, 6)])
    expect(found).toMatchObject({ baseline: 100, baselineSamples: 0, shift: { onsetMs: 6000 } })
  })

  it('has nothing to say of an empty window', () => {
    expect(compared([1, 2, 3], [])).toBeNull()
  })

  it('finds no shift in noise of up to a fifth of the level', async () => {
    const noise = fc.array(fc.double({ min: 80, max: 119, noNaN: true }), { minLength: 1, maxLength: 60 })
    await fc.assert(
      fc.property(noise, noise, (before, during) => compared(before, during).shift === null),
      { seed: 1 },
    )
  })
})
