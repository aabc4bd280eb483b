import type { Gateway } from '@/lib/domain/agent-context'
import type { Observation } from '@/lib/domain/evidence'
import type { Incident } from '@/lib/domain/incident'
import { by } from '@/lib/domain/measure/order'
import type { Shift } from '@/lib/domain/measure/shift'
import type { Reading } from '@/lib/domain/tools'
import type { Params } from './params'

/** Something that differs from the baseline. It becomes evidence only if the diagnosis uses it. */
export interface Finding extends Pick<Observation, 'component' | 'source' | 'derivedFrom'> {
  /** Tells it from the component's other findings of this source, and so fixes their order. */
  key: string
  /** From 0 to 1. */
  strength: number
  onsetMs?: number
  reading: Reading
  /** Exhibits take work, so they are made on demand. */
  observe(): Observation
}

export interface Inquiry {
  incident: Incident
  params: Params
  read: Gateway['read']
}

export const strongestFirst = by<Finding>(
  ({ strength }) => -strength,
  ({ component }) => component,
  ({ key }) => key,
)

/** 0.4 for what only just counts, nearing 1 for what is many times that size. */
export function strengthOf(size: number): number {
  return 1 - 0.6 / Math.sqrt(size)
}

export function strengthOfShift({ size, precedented }: Shift): number {
  return strengthOf(size) * (precedented ? 0.4 : 1)
}

/** What is left of a finding's strength when there is too little baseline to tell that it is new. */
export const WITHOUT_BASELINE = 0.6

export function earliestOnset(findings: readonly Finding[]): number | undefined {
  const onsetMs = findings.reduce(
    (earliest, { onsetMs }) => Math.min(earliest, onsetMs ?? Infinity),
    Infinity,
  )
  return onsetMs === Infinity ? undefined : onsetMs
}
