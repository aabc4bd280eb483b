import type { ClusterObject } from '@/lib/domain/telemetry'
import { contains } from '@/lib/domain/time'
import type { ToolInput, ToolName, ToolRow } from '@/lib/domain/tools'

type Scope = ToolInput<'changes'>

/** An absent list allows everything, and an empty one nothing. */
export function allows(list: readonly string[] | undefined, value: string | undefined): boolean {
  return list === undefined || (value !== undefined && list.includes(value))
}

function inScope({ period, services }: Scope, atMs: number, service: string | undefined): boolean {
  return contains(period, atMs) && allows(services, service)
}

function inNamespace(object: ClusterObject, namespace: string | undefined): boolean {
  const own = object.metadata?.namespace
  return namespace === undefined || !own || own === namespace
}

/** What each tool's input means, for connectors that hold their rows in memory. */
export const filters: {
  [T in ToolName]: (rows: readonly ToolRow<T>[], input: ToolInput<T>) => readonly ToolRow<T>[]
} = {
  metrics: (rows, { period, services, signals, names }) =>
    rows
      .filter(
        (row) => allows(services, row.service) && allows(signals, row.signal) && allows(names, row.name),
      )
      .map((row) => ({ ...row, points: row.points.filter((point) => contains(period, point[0] * 1000)) }))
      .filter((row) => row.points.length > 0),
  logs: (rows, input) =>
    rows.filter((row) => inScope(input, row.atMs, row.service) && row.message.includes(input.contains ?? '')),
  spans: (rows, input) => rows.filter((row) => inScope(input, row.startMs, row.service)),
  changes: (rows, input) => rows.filter((row) => inScope(input, row.atMs, row.service)),
  'slow-queries': (rows, input) => rows.filter((row) => inScope(input, row.atMs, row.service)),
  cluster: (rows, { namespace, kinds }) =>
    rows.filter((row) => inNamespace(row, namespace) && allows(kinds, row.kind)),
  topology: (rows) => rows,
  probe: (rows, { service }) => rows.filter((row) => row.service === service),
}
