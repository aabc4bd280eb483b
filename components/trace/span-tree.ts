import type { TraceSpan } from '@/lib/domain/views'

export interface SpanNode {
  id: string
  /** Null for a parent that is not stored yet; its times are then those of its children. */
  span: TraceSpan | null
  startMs: number
  endMs: number
  parent: SpanNode | null
  children: SpanNode[]
  /** Failed spans below it, to mark it while it is collapsed. */
  errorsBelow: number
}

export interface SpanTree {
  roots: SpanNode[]
  byId: ReadonlyMap<string, SpanNode>
}

/** Siblings are in order of start. Spans that lack their parent gather under a stand-in for it. */
export function buildSpanTree(spans: readonly TraceSpan[]): SpanTree {
  const byId = new Map<string, SpanNode>()
  const add = (id: string, span: TraceSpan | null, startMs: number, endMs: number): SpanNode => {
    const node = { id, span, startMs, endMs, parent: null, children: [], errorsBelow: 0 }
    byId.set(id, node)
    return node
  }
  const stored = spans.map((span) => add(span.id, span, span.startMs, span.startMs + span.durationMs))

  for (const node of stored.sort(byStart)) {
    const parentId = node.span?.parentId
    if (!parentId) continue
    const parent = byId.get(parentId) ?? add(parentId, null, node.startMs, node.endMs)
    if (!parent.span) parent.endMs = Math.max(parent.endMs, node.endMs)
    node.parent = parent
    parent.children.push(node)
  }
  for (const node of stored) {
    if (node.span?.error) for (const ancestor of ancestorsOf(node)) ancestor.errorsBelow++
  }
  return { roots: [...byId.values()].filter(({ parent }) => !parent).sort(byStart), byId }
}

/** Nearest first. */
export function ancestorsOf(node: SpanNode): SpanNode[] {
  return node.parent ? [node.parent, ...ancestorsOf(node.parent)] : []
}

export function nameOf({ span }: SpanNode): string {
  return span?.name ?? 'Not finished'
}

function byStart(a: SpanNode, b: SpanNode): number {
  return a.startMs - b.startMs
}
