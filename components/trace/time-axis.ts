export interface Interval {
  startMs: number
  endMs: number
}

/** A part of the axis with a scale of its own. `left` and `width` are shares of the whole, from 0 to 1. */
export interface Stretch extends Interval {
  idle: boolean
  left: number
  width: number
}

/** The width of an idle gap, on the scale of `weightOf`: that of a millisecond of work. */
const IDLE_WEIGHT = 1
/** A span that took no measurable time still needs somewhere to stand. */
const SHORTEST_MS = 0.001

/**
 * Cuts time where a top-level span starts or ends. A gap with no work folds to a sliver however long it
 * was, and work gets room by the logarithm of its length, so that milliseconds show beside minutes.
 */
export function timeAxis(roots: readonly Interval[]): Stretch[] {
  const edges = roots
    .flatMap(({ startMs, endMs }) => [
      { atMs: startMs, opens: 1 },
      { atMs: Math.max(endMs, startMs + SHORTEST_MS), opens: -1 },
    ])
    .sort((a, b) => a.atMs - b.atMs)

  const stretches: Stretch[] = []
  let running = 0
  let total = 0
  edges.forEach(({ atMs: startMs, opens }, index) => {
    running += opens
    const endMs = edges[index + 1]?.atMs ?? startMs
    if (endMs === startMs) return
    const idle = running === 0
    const width = idle ? IDLE_WEIGHT : weightOf(endMs - startMs)
    stretches.push({ startMs, endMs, idle, left: total, width })
    total += width
  })
  return stretches.map((stretch) => ({
    ...stretch,
    left: stretch.left / total,
    width: stretch.width / total,
  }))
}

function weightOf(durationMs: number): number {
  return Math.log2(1 + durationMs)
}

function positionOn(axis: readonly Stretch[], atMs: number): number {
  const stretch = axis.findLast(({ startMs }) => startMs <= atMs)
  if (!stretch) return 0
  const { startMs, endMs, left, width } = stretch
  return left + width * Math.min((atMs - startMs) / (endMs - startMs), 1)
}

export function barOn(
  axis: readonly Stretch[],
  { startMs, endMs }: Interval,
): { left: number; width: number } {
  const left = positionOn(axis, startMs)
  return { left, width: positionOn(axis, endMs) - left }
}

export interface Tick {
  /** From the start of its stretch. */
  offsetMs: number
  left: number
}

/** Round offsets inside a stretch, each with at least `room` (a share of the axis) after it for a label. */
export function ticksIn({ startMs, endMs, idle, left, width }: Stretch, room: number): Tick[] {
  if (idle) return []
  const durationMs = endMs - startMs
  const roomMs = (room / width) * durationMs
  const decade = 10 ** Math.floor(Math.log10(roomMs))
  const stepMs = decade * ([1, 2, 5].find((factor) => factor * decade >= roomMs) ?? 10)
  const count = Math.max(Math.floor((durationMs - roomMs) / stepMs) + 1, 0)
  return Array.from({ length: count }, (_, index) => ({
    offsetMs: index * stepMs,
    left: left + (width * index * stepMs) / durationMs,
  }))
}
