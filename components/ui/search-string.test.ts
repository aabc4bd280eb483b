import { expect, test } from 'vitest'
import { searchString } from './search-string'

test('parameters with no value are left out', () => {
  expect(searchString({ q: '', cursor: undefined })).toBe('')
  expect(searchString({ q: '', after: 0 })).toBe('?after=0')
})

test('what a user typed stays one value', () => {
  const q = 'a&status=closed #1 100% 订单'
  expect(Object.fromEntries(new URLSearchParams(searchString({ q })))).toEqual({ q })
})
