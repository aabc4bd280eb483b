import { expect, test } from 'vitest'
import { configSchema, environmentOfComplaint } from './config'

const east = { match: { cluster: 'east' }, services: { orders: {}, cart: {} } }
const west = { match: { cluster: 'west' }, services: { cart: {} } }
const rest = {}

test.each([
  [{ east }, undefined, 'east'],
  [{ east, west }, 'orders', 'east'],
  [{ east, west }, 'search', null],
  [{ east, west }, 'constructor', null],
  [{ east, west }, undefined, null],
  [{ east, west, rest }, 'cart', null],
  [{ east, west, rest }, 'search', 'rest'],
  [{}, 'orders', null],
])('complaint %# goes to the one environment that it can belong to', (environments, service, expected) => {
  expect(environmentOfComplaint(configSchema.parse({ environments }), service)).toBe(expected)
})
