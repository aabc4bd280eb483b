import { expect, it } from 'vitest'
import { jsonLines } from './json-lines'

const linesOf = (value) => jsonLines(JSON.stringify(value, null, 2)).slice(1, -1)

it('tells a key from a string that looks like one', () => {
  expect(linesOf({ 'a": b': ['c": d'] })).toMatchObject([
    { indent: 2, key: '"a\\": b":', rest: ' [' },
    { indent: 4, key: '', rest: '"c\\": d"' },
    { indent: 2, key: '', rest: ']' },
  ])
})

it('spells out moments, but not durations or other large numbers', () => {
  const atMs = Date.parse('2026-03-01T10:20:30Z')
  const lines = linesOf({ atMs: atMs + 0.5, durationMs: 4200, bytes: atMs })
  expect(lines.map(({ utc }) => utc)).toEqual(['10:20:30 UTC', null, null])
})
