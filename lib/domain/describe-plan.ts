// Wording that the console and the report share.
import { formatValue } from './format'
import type { Criterion } from './plan'

export function describeBound({ bound, limit, unit }: Pick<Criterion, 'bound' | 'limit' | 'unit'>): string {
  return `${bound === 'at_most' ? 'at most' : 'at least'} ${formatValue(limit, unit)}`
}

export function describeRollout(steps: number[]): string {
  if (steps.length <= 1) return 'All at once'
  return `${steps.map((percent) => `${percent}%`).join(', then ')} of traffic, each step verified before the next`
}
