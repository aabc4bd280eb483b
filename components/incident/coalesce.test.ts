import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { coalesce } from './coalesce'

test('calls during a run lead to exactly one more', async () => {
  const runs: (() => void)[] = []
  const call = coalesce(() => new Promise((finish) => runs.push(finish)))
  const finishLatest = async () => {
    runs.at(-1)!()
    await setImmediate()
  }

  call()
  call()
  call()
  expect(runs).toHaveLength(1)
  await finishLatest()
  expect(runs).toHaveLength(2)
  await finishLatest()
  expect(runs).toHaveLength(2)
  call()
  expect(runs).toHaveLength(3)
})
