import { expect, test } from 'vitest'
import type { Measurement } from '@/lib/domain/outcome'
import { tellingMeasurement } from './telling-measurement'

const measured = (signal: string, before: number, after: number, judgement = 'met') =>
  ({ criterion: { signal }, before, after, judgement, evidenceId: 'e1' }) as Measurement

test('after a recovery it is the one that moved most for its size', () => {
  const errors = measured('errors', 0.6, 0.004)
  expect(tellingMeasurement([measured('errors', 0, 0), measured('latency', 4000, 900), errors])).toBe(errors)
})

test('bad news comes before a larger improvement', () => {
  const worse = measured('errors', 0.2, 0.3, 'worse')
  expect(
    tellingMeasurement([measured('latency', 4000, 10), measured('latency', 900, 400, 'not_met'), worse]),
  ).toBe(worse)
})

test('it is never traffic, nor one with nothing to chart', () => {
  expect(
    tellingMeasurement([
      measured('traffic', 300, 3, 'not_met'),
      { ...measured('errors', 1, 0), evidenceId: undefined },
    ]),
  ).toBeUndefined()
})
