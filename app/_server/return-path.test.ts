import { expect, it } from 'vitest'
import { returnPath } from './return-path'

it.each(['/approvals', '/incidents/a1/trace?span=2&evidence=e3'])('goes back to %s', (path) => {
  expect(returnPath(path)).toBe(path)
})

it.each([
  undefined,
  '',
  'https://example.com/',
  '//example.com',
  '/\\example.com',
  '/\t/example.com',
  '/.//example.com',
  '//',
  'javascript:void 0',
])('goes to the incidents in place of %j', (path) => {
  expect(returnPath(path)).toBe('/incidents')
})
