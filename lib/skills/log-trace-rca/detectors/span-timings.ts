import { operationOf, spanNodes, type SpanNode } from '@/lib/domain/measure/span-tree'
import type { Span } from '@/lib/domain/telemetry'

/** The calls of one operation, or from one service to another, each with the time that is its own. */
export interface Timings {
  spans: [Span, ...Span[]]
  ownMs: number[]
}

export interface SpanTimings {
  /** By operation: time not spent waiting for a child. */
  work: Map<string, Timings>
  /** By `caller\ncallee`: time between the caller's span and the callee's. The spans are the callee's. */
  transit: Map<string, Timings>
  /** By operation: spans that failed though none of their children did. */
  errorStarts: Map<string, Timings>
}

export function spanTimings(spans: readonly Span[]): SpanTimings {
  const timings: SpanTimings = { work: new Map(), transit: new Map(), errorStarts: new Map() }
  for (const node of spanNodes(spans)) {
    const { span, children } = node
    const callee = remoteCallee(node)
    if (callee)
      add(timings.transit, `${span.service}\n${callee.service}`, callee, span.durationMs - callee.durationMs)
    else add(timings.work, operationOf(span), span, selfTimeMs(node))
    if (span.status === 'error' && !children.some((child) => child.span.status === 'error')) {
      add(timings.errorStarts, operationOf(span), span, span.durationMs)
    }
  }
  return timings
}

function add(all: Map<string, Timings>, key: string, span: Span, ownMs: number): void {
  const timings = all.get(key)
  if (timings) {
    timings.spans.push(span)
    timings.ownMs.push(ownMs)
  } else all.set(key, { spans: [span], ownMs: [ownMs] })
}

/** A client span does nothing but wrap one call to another service. */
function remoteCallee({ span, parent, children }: SpanNode): Span | undefined {
  const only = children.length === 1 ? children[0]?.span : undefined
  return parent?.span.service === span.service && only?.service !== span.service ? only : undefined
}

/** Children may overlap each other, and may outlast their parent. */
function selfTimeMs({ span, children }: SpanNode): number {
  let waitedMs = 0
  let reachedMs = 0
  for (const child of children.sort(
    (a, b) => a.span.startMs - b.span.startMs || a.span.durationMs - b.span.durationMs,
  )) {
    const fromMs = child.span.startMs - span.startMs
    const toMs = Math.min(fromMs + child.span.durationMs, span.durationMs)
    waitedMs += Math.max(0, toMs - Math.max(fromMs, reachedMs))
    reachedMs = Math.max(reachedMs, toMs)
  }
  return span.durationMs - waitedMs
}
