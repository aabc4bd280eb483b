import { expect, test } from 'vitest'
import { arrivals, keepPlaces } from './keep-places'

const keyOf = (row: string) => row.charAt(0)
const shown = ['a open', 'b open', 'c open']
const fresh = ['d open', 'c open', 'a closed']

test('rows keep their places, whether they changed, moved or left', () => {
  expect(keepPlaces(shown, fresh, keyOf)).toEqual(['a closed', 'b open', 'c open'])
})

test('only rows that were not shown are arrivals', () => {
  expect(arrivals(shown, fresh, keyOf)).toEqual(['d open'])
})
