import { expect, it } from 'vitest'
import { seriesLabel } from './series-label'

it('names a series in plain words, unless they would fit another too', () => {
  const all = (
    [
      { name: 'http_error_ratio', signal: 'errors' },
      { name: 'duration_p95', signal: 'latency' },
      { name: 'http20_duration', signal: 'latency', instance: 'a' },
      { name: 'http_requests', signal: 'traffic' },
      { name: 'grpc_calls', signal: 'traffic' },
      { name: 'queue_depth', signal: 'other' },
    ] as const
  ).map((series) => ({ service: 'cart', ...series }))
  expect(all.map((series) => seriesLabel(series, all))).toEqual([
    'error rate of cart',
    'p95 latency of cart',
    'latency of cart (a)',
    'http_requests of cart',
    'grpc_calls of cart',
    'queue_depth of cart',
  ])
})
