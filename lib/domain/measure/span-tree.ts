import type { Point, Span } from '../telemetry'

export interface SpanNode {
  span: Span
  parent: SpanNode | undefined
  children: SpanNode[]
}

/** Every span with its parent and children. It links one trace at a time, so that few nodes are alive at once. */
export function* spanNodes(spans: readonly Span[]): Generator<SpanNode> {
  for (const trace of Map.groupBy(spans, ({ traceId }) => traceId).values()) {
    const nodes = trace.map((span): SpanNode => ({ span, parent: undefined, children: [] }))
    const byId = new Map<string | undefined, SpanNode>()
    for (const node of nodes) byId.set(node.span.spanId, node)
    for (const node of nodes) {
      const parent = byId.get(node.span.parentSpanId)
      if (!parent || parent === node) continue
      node.parent = parent
      parent.children.push(node)
    }
    yield* nodes
  }
}

export function operationOf({ service, name }: Span): string {
  return `${service}\n${name}`
}

/** Sorts timings of spans in place into a series, the same whatever order they came in. */
export function inTimeOrder(points: Point[]): Point[] {
  return points.sort((a, b) => a[0] - b[0] || a[1] - b[1])
}
