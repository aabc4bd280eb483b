import { expect, it } from 'vitest'
import { surgeOf } from './surge'

const window = { fromMs: 0, toMs: 1000 }
const rules = { minCount: 3, factor: 4 }

it('needs both a least count and several times the expected one', () => {
  expect(surgeOf([1, 2], 0, window, rules)).toBeNull()
  expect(surgeOf([1, 2, 3, 4, 5, 6, 7], 2, window, rules)).toBeNull()
  expect(surgeOf([30, 10, 20], 0, window, rules)).toEqual({ onsetMs: 10, size: 1 })
})

it('dates a surge from the burst, not from the background events before it', () => {
  const burst = Array.from({ length: 40 }, (_, i) => 800 + 5 * i)
  expect(surgeOf([100, 450, ...burst], 3, window, rules).onsetMs).toBe(800)
})
