import type { Exhibit } from '@/lib/domain/evidence'
import { formatDuration, plural } from '@/lib/domain/format'
import { median } from '@/lib/domain/measure/median'
import { by, first } from '@/lib/domain/measure/order'
import { compare } from '@/lib/domain/measure/shift'
import { inTimeOrder, operationOf } from '@/lib/domain/measure/span-tree'
import { surgeOf } from '@/lib/domain/measure/surge'
import type { Point, Span } from '@/lib/domain/telemetry'
import { contains } from '@/lib/domain/time'
import { strengthOf, strengthOfShift, type Finding, type Inquiry } from '../finding'
import { spanTimings, type SpanTimings, type Timings } from './span-timings'

export interface SpanFinding extends Finding {
  /** The service's own work is slow; calls to it are slow on the way; or errors start in it. */
  kind: 'work' | 'transit' | 'errors'
  onsetMs: number
  /** The operation's name or, of a transit, the calling service. */
  subject: string
}

type Fault = Pick<SpanFinding, 'kind' | 'key' | 'subject' | 'strength' | 'onsetMs'> & {
  summary: string
  spans: Timings['spans']
}

export async function detectSpanFaults(inquiry: Inquiry): Promise<SpanFinding[]> {
  const { baseline, window } = inquiry.incident
  const reading = await inquiry.read('spans', { period: window })
  if (reading.status !== 'ok') return []
  const before = await inquiry.read('spans', { period: baseline })
  const usualSpans = before.rows.filter(({ startMs }) => !contains(window, startMs))
  const [usual, now] = [spanTimings(usualSpans), spanTimings(reading.rows)]

  const faults = [
    ...slowed('work', usual, now, inquiry),
    ...slowed('transit', usual, now, inquiry),
    ...failing(usual, now, inquiry),
  ]
  return faults.map(({ summary, spans, ...fault }) => {
    const about = { component: spans[0].service, source: 'traces' } as const
    return {
      ...fault,
      ...about,
      reading,
      observe: () => ({
        ...about,
        period: { fromMs: fault.onsetMs, toMs: window.toMs },
        summary,
        exhibit: pathTo(typical(spans, fault.onsetMs), reading.rows, usualSpans),
      }),
    }
  })
}

function slowed(kind: 'work' | 'transit', usual: SpanTimings, now: SpanTimings, inquiry: Inquiry): Fault[] {
  const { incident, params } = inquiry
  return [...now[kind]].flatMap(([key, timings]): Fault[] => {
    if (timings.spans.length < params.spans.minCalls) return []
    const points = inTimeOrder([usual[kind].get(key), timings].flatMap(pointsOf))
    const comparison = compare({ signal: 'latency', unit: 'ms', points }, incident, params.shift)
    if (!comparison?.shift) return []
    const { shift, baseline, current, baselineSamples } = comparison
    const [{ service, name }] = timings.spans
    const [caller = ''] = key.split('\n')
    const what =
      kind === 'work' ? `Time spent in ${name} of ${service} itself` : `Time between ${caller} and ${service}`
    return [
      {
        kind,
        key: `${kind}\n${key}`,
        subject: kind === 'work' ? name : caller,
        strength:
          strengthOfShift(shift, params) *
          (baselineSamples < params.spans.minCalls ? params.strength.withoutBaseline : 1),
        onsetMs: shift.onsetMs,
        summary: `${what} rose from ${formatDuration(baseline)} to ${formatDuration(current)}`,
        spans: timings.spans,
      },
    ]
  })
}

function failing(usual: SpanTimings, now: SpanTimings, { incident, params }: Inquiry): Fault[] {
  return [...now.errorStarts].flatMap(([key, { spans }]): Fault[] => {
    const calls = ({ work }: SpanTimings): number => work.get(key)?.spans.length ?? 0
    // A client span that fails while its callee succeeds gave up waiting, which is no error of its own.
    if (calls(now) < spans.length) return []
    const usualCount = usual.errorStarts.get(key)?.spans.length ?? 0
    // Spans are sampled, so a baseline without errors does not show that there are none.
    const expected = calls(usual) > 0 ? (Math.max(usualCount, 0.5) / calls(usual)) * calls(now) : 0
    const timesMs = spans.map(({ startMs }) => startMs)
    const surge = surgeOf(timesMs, expected, incident.window, params.surge)
    if (!surge) return []
    const [{ service, name }] = spans
    return [
      {
        kind: 'errors',
        key: `errors\n${key}`,
        subject: name,
        strength:
          strengthOf(surge.size) *
          (calls(usual) < params.spans.minCalls ? params.strength.withoutBaseline : 1),
        onsetMs: surge.onsetMs,
        summary: `Errors start in ${name} of ${service}: ${plural(spans.length, 'failure')} in ${plural(calls(now), 'call')}, against ${plural(usualCount, 'failure')} in ${plural(calls(usual), 'call')} of the baseline`,
        spans,
      },
    ]
  })
}

function pointsOf(timings: Timings | undefined): Point[] {
  return timings?.spans.map(({ startMs }, index) => [startMs / 1000, timings.ownMs[index] ?? 0]) ?? []
}

/** Of the spans since the onset, the one nearest their median. */
function typical(spans: Timings['spans'], onsetMs: number): Span {
  const since = spans.filter(({ startMs }) => startMs >= onsetMs - 1)
  const middleMs = median(since.map(({ durationMs }) => durationMs))
  const nearest = by<Span>(
    ({ durationMs }) => Math.abs(durationMs - middleMs),
    ({ traceId, spanId }) => traceId + spanId,
  )
  return first(since, nearest) ?? spans[0]
}

function pathTo(suspect: Span, spans: readonly Span[], usualSpans: readonly Span[]): Exhibit {
  const { traceId } = suspect
  const trace = new Map(spans.filter((span) => span.traceId === traceId).map((span) => [span.spanId, span]))
  // Being a set, it also ends a loop of parents.
  const path = new Set([suspect])
  for (const { parentSpanId = '' } of path) path.add(trace.get(parentSpanId) ?? suspect)

  const usualMs = new Map([...path].map((span): [string, number[]] => [operationOf(span), []]))
  for (const span of usualSpans) usualMs.get(operationOf(span))?.push(span.durationMs)
  const steps = [...path].reverse().map((span) => {
    const { service, name, durationMs, status } = span
    const baselineMs = median(usualMs.get(operationOf(span)) ?? []) || undefined
    return { service, name, durationMs, baselineMs, failed: status === 'error' }
  })
  return { kind: 'span-path', traceId, steps }
}
