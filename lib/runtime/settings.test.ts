import { homedir } from 'node:os'
import path from 'node:path'
import { expect, test } from 'vitest'
import { linkUrl, localUrl } from './console-address'
import { readSettings } from './settings'

test('unset and blank settings mean loopback, port 3000 and a private database', () => {
  const expected = { home: path.join(homedir(), '.opspilot'), port: 3000, host: '127.0.0.1' }
  expect(readSettings({})).toEqual(expected)
  expect(readSettings({ PORT: '', DATABASE_URL: ' ', HOST: '0.0.0.0', HOSTNAME: 'box' })).toEqual(expected)
})

test.each([
  ['PORT', '0'],
  ['PORT', '65536'],
  ['PORT', '80.5'],
  ['PORT', '0x50'],
  ['DATABASE_URL', 'localhost:5432'],
  ['OPSPILOT_SECRET', 'short'],
  ['OPSPILOT_HOST', 'example.com'],
  ['OPSPILOT_URL', 'ops.example.com'],
  ['OPSPILOT_URL', 'https://example.com/ops'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name}: must [^;]+$`))
})

test.each([
  [{}, 'http://127.0.0.1:3000', 'http://localhost:3000'],
  [{ OPSPILOT_HOST: '0.0.0.0', PORT: '8080\r' }, 'http://127.0.0.1:8080', 'http://localhost:8080'],
  [{ OPSPILOT_HOST: '::' }, 'http://[::1]:3000', 'http://[::1]:3000'],
  [{ OPSPILOT_URL: 'https://ops.example.com/' }, 'http://127.0.0.1:3000', 'https://ops.example.com'],
])('with %o the console is at %s, and people are sent to %s', (env, local, link) => {
  const settings = readSettings(env)
  expect([localUrl(settings), linkUrl(settings)]).toEqual([local, link])
})
