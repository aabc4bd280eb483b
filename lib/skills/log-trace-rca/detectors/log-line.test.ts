import { expect, it } from 'vitest'
import { kindOfError } from './known-errors'
import { templateOf, troubleIn } from './log-line'

it.each([
  ['12:00:01.5 ERROR [main] boom', undefined, 'error'],
  ['12:00:01.5 INFO retry after error', undefined, undefined],
  ['ts=1 level=warn msg="slow"', undefined, 'warn'],
  ['E0115 12:00:01 sync.go:12] lost', undefined, 'error'],
  ['{"severity":"error","message":"boom"}', 'info', 'error'],
  ['{"level":50,"msg":"boom"}', undefined, 'error'],
  ['{"level":"info","msg":"0 errors"}', undefined, undefined],
  ['{"level":"error","msg":"cut sho', undefined, 'error'],
  ['connect: connection refused', undefined, 'error'],
  ['\tat shop.ErrorHandler.run(ErrorHandler.java:1)', undefined, undefined],
  ['all is well', 'WARNING', 'warn'],
])('reads the level of %j', (message, level, expected) => {
  expect(troubleIn({ message, level })?.level).toBe(expected)
})

it('takes the message and the error from a JSON line, and not its other fields', () => {
  const message = JSON.stringify({
    level: 'error',
    version: '2.1.0',
    msg: 'Failed',
    err: { message: 'boom' },
  })
  expect(troubleIn({ message }).text).toBe('Failed: boom')
})

it('gives lines that differ only in ids, numbers and addresses one template', () => {
  expect(templateOf('order 9f3c1a2e-aaaa-4bbb-8ccc-abcdefabcdef took 31.5ms from 10.0.0.7:443\n at x')).toBe(
    'order <*> took <*> from <*>',
  )
})

it.each([
  ['HikariPool-1 - Connection is not available, request timed out after 30000ms', 'db_pool_exhausted'],
  ['Error: timeout exceeded when trying to connect', 'db_pool_exhausted'],
  ['TimeoutError: QueuePool limit of size 5 overflow 10 reached', 'db_pool_exhausted'],
  ['Timed out fetching a new connection from the connection pool', 'db_pool_exhausted'],
  ['PSQLException: FATAL: sorry, too many clients already', 'db_connections_exhausted'],
  ["SQLException: Access denied for user 'shop'", 'db_bad_credentials'],
  ['Lock wait timeout exceeded; try restarting transaction', 'db_lock_contention'],
  ['cannot execute UPDATE in a read-only transaction', 'db_read_only'],
  ['x509: certificate has expired or is not yet valid', 'certificate_expired'],
  ['java.net.SocketTimeoutException: Read timed out', 'call_failed'],
  ["TypeError: Cannot read properties of undefined (reading 'id')", 'code_error'],
  ['Card declined', 'other'],
])('knows %j', (text, kind) => {
  expect(kindOfError(text)).toBe(kind)
})
