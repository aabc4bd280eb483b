import { z } from 'zod'
import {
  changeSchema,
  dependencySchema,
  metricSeriesSchema,
  signalSchema,
  spanSchema,
  type ClusterObject,
  type Point,
} from '@/lib/domain/telemetry'
import type { Period } from '@/lib/domain/time'
import type { ToolName, ToolRow } from '@/lib/domain/tools'
import { optional, optionalName, scalar, time } from './fields'

/** A probe asks about now, which a snapshot cannot answer. */
export type SnapshotTool = Exclude<ToolName, 'probe'>

export interface Source<Row> {
  file: string
  /** Turns one line's JSON into the tool's row. */
  row(window: Period): z.ZodType<Row>
  timeOf?(row: Row): number
}

// The year 5138 in seconds, and 1973 in milliseconds.
const LATEST_SECONDS = 1e11

function isSample(point: unknown): point is [number, number | null] {
  if (!Array.isArray(point) || point.length !== 2) return false
  const [seconds, value]: unknown[] = point
  return (
    typeof seconds === 'number' &&
    Math.abs(seconds) < LATEST_SECONDS &&
    (value === null || Number.isFinite(value))
  )
}

/** Checked in place, as a schema would copy each of millions of points. A null value is a missed sample. */
const points = z.array(z.unknown()).transform((all, context) => {
  const index = all.findIndex((point) => !isSample(point))
  if (index >= 0) {
    const message = 'expected [unixSeconds, value]: two numbers, the time in seconds'
    context.issues.push({ code: 'custom', path: [index], message, input: all[index] })
    return z.NEVER
  }
  return (all as Point[]).filter((point) => point[1] !== null).sort((a, b) => a[0] - b[0] || a[1] - b[1])
})

const origin = { service: z.string().trim(), instance: optionalName }
const count = z.number().nonnegative()

const metric = z.object({
  ...origin,
  name: z.string(),
  signal: signalSchema,
  unit: optionalName,
  derivedFrom: optional(metricSeriesSchema.shape.derivedFrom),
  points,
})

const logLine = z.object({
  ...origin,
  time: optional(time),
  level: optional(scalar),
  message: z.string(),
  traceId: optionalName,
  spanId: optionalName,
})

const span = z.object({
  ...origin,
  traceId: z.string(),
  spanId: z.string(),
  parentSpanId: optionalName,
  name: z.string(),
  start: time,
  durationMs: z.number(),
  status: optional(spanSchema.shape.status),
})

const change = z.object({
  time,
  service: z.string().trim(),
  kind: changeSchema.shape.kind,
  key: optionalName,
  from: optional(scalar),
  to: optional(scalar),
  author: optionalName,
})

const slowQuery = z.object({
  time,
  service: optionalName,
  database: z.string(),
  query: z.string(),
  calls: count,
  meanMs: count,
  rowsExamined: optional(count),
  rowsReturned: optional(count),
  plan: optionalName,
})

const clusterObject = z.looseObject({
  kind: optionalName,
  metadata: optional(z.looseObject({ name: optionalName, namespace: optionalName })),
})

/** A Secret's data should not be here. Where it is, `kubectl apply` has also copied it to an annotation. */
function withoutSecretData(object: ClusterObject): ClusterObject {
  if (object.kind !== 'Secret') return object
  const metadata = { ...object.metadata, annotations: undefined }
  return { ...object, metadata, data: undefined, stringData: undefined }
}

function timed<Row extends { time: number }>({
  time: atMs,
  ...rest
}: Row): Omit<Row, 'time'> & { atMs: number } {
  return { atMs, ...rest }
}

export const sources: { [T in SnapshotTool]: Source<ToolRow<T>> } = {
  metrics: { file: 'metrics.jsonl', row: () => metric },
  logs: {
    file: 'logs.jsonl',
    // The end of the window is inside it, and makes no fault seem to begin earlier than it did.
    row: (window) => logLine.transform((line) => timed({ ...line, time: line.time ?? window.toMs })),
    timeOf: (row) => row.atMs,
  },
  spans: {
    file: 'spans.jsonl',
    row: () => span.transform(({ start, ...rest }) => ({ startMs: start, ...rest })),
    timeOf: (row) => row.startMs,
  },
  changes: { file: 'changes.jsonl', row: () => change.transform(timed), timeOf: (row) => row.atMs },
  'slow-queries': {
    file: 'slow-queries.jsonl',
    row: () => slowQuery.transform(timed),
    timeOf: (row) => row.atMs,
  },
  cluster: { file: 'kubernetes.jsonl', row: () => clusterObject.transform(withoutSecretData) },
  topology: { file: 'dependencies.jsonl', row: () => dependencySchema },
}
