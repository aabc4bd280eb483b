import { alertIntake } from '@/lib/agents/alert-intake'
import { rcaAnalyst } from '@/lib/agents/rca-analyst'
import { filters } from '@/lib/connectors/filters'
import type { Candidate, Diagnosis } from '@/lib/domain/diagnosis'
import type { Incident, Symptoms } from '@/lib/domain/incident'
import type { Change, LogLine, MetricSeries, Point, Signal, Span } from '@/lib/domain/telemetry'
import type { Connector, ToolName, ToolRow } from '@/lib/domain/tools'
import { testContext } from './agent-context'

/** Thirty healthy minutes, then a window of ten. Faults begin two minutes into it. */
export const minute = (n: number): number => Date.UTC(2026, 0, 15, 12) + n * 60_000
export const ONSET = minute(2)
export const symptoms: Symptoms = {
  title: 'Something is wrong',
  baseline: { fromMs: minute(-30), toMs: minute(0) - 1 },
  window: { fromMs: minute(0), toMs: minute(10) },
  alerts: [],
}

function every(stepMs: number, fromMs: number, toMs = minute(10)): number[] {
  return Array.from({ length: Math.floor((toMs - fromMs) / stepMs) }, (_, i) => fromMs + i * stepMs)
}

const units: Partial<Record<Signal, string>> = {
  latency: 'ms',
  errors: 'ratio',
  cpu: 'ratio',
  memory: 'ratio',
}

/** A series that steps from one level to another. */
export function series(
  service: string,
  signal: Signal,
  [before, after]: [number, number],
  { onsetMs = ONSET, ...rest }: Partial<MetricSeries> & { onsetMs?: number } = {},
): MetricSeries {
  const points = every(15_000, minute(-30)).map((atMs): Point => [
    atMs / 1000,
    atMs < onsetMs ? before : after,
  ])
  return { service, name: signal, signal, unit: units[signal], points, ...rest }
}

/** A line every ten seconds, after an ordinary one that shows that the baseline was logged. */
export function lines(service: string, message: string, fromMs = ONSET, toMs?: number): LogLine[] {
  const ordinary = [minute(-30), minute(10)].map((atMs) => ({ atMs, service, message: 'INFO alive' }))
  return [...ordinary, ...every(10_000, fromMs, toMs).map((atMs) => ({ atMs, service, message }))]
}

export function change(service: string, rest: Partial<Change>): Change {
  return { atMs: minute(1), service, kind: 'config', ...rest }
}

type Step = Pick<Span, 'service' | 'name' | 'durationMs' | 'status'>

/** A trace every ten seconds, in which each step calls the next. */
export function traces(stepsOf: (faulty: boolean) => Step[]): Span[] {
  return every(10_000, minute(-30)).flatMap((startMs) =>
    stepsOf(startMs >= ONSET).map((step, depth) => ({
      ...step,
      traceId: `t${startMs}`,
      spanId: `s${depth}`,
      parentSpanId: depth > 0 ? `s${depth - 1}` : undefined,
      startMs,
    })),
  )
}

export type Telemetry = { [T in ToolName]?: ToolRow<T>[] }

/** Serves the given rows, and only those tools. */
export function connectorOf(telemetry: Telemetry): Connector {
  const serve = ([tool, rows]: [string, unknown]): [string, unknown] => [
    tool,
    async (input: never) => ({ rows: filters[tool as ToolName](rows as never, input) }),
  ]
  return { name: 'rows', tools: Object.fromEntries(Object.entries(telemetry).map(serve)) }
}

/** Runs the first two agents. Further connectors are asked before the one that holds the rows. */
export async function investigate(
  telemetry: Telemetry,
  reported: Partial<Symptoms> = {},
  ...ahead: Connector[]
): Promise<Diagnosis & { leader?: Candidate; incident: Incident; context: ReturnType<typeof testContext> }> {
  const context = testContext({ connectors: [...ahead, connectorOf(telemetry)] })
  const incident = await alertIntake.run({ ...symptoms, ...reported }, context)
  const diagnosis = await rcaAnalyst.run(incident, context)
  return { ...diagnosis, leader: diagnosis.candidates[0], incident, context }
}
