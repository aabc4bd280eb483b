import { spanNodes } from '@/lib/domain/measure/span-tree'
import type { Dependency, Span } from '@/lib/domain/telemetry'

/** A call for each span whose parent belongs to another service. */
export function dependenciesIn(spans: readonly Span[]): Dependency[] {
  const calls: Dependency[] = []
  for (const { span, parent } of spanNodes(spans)) {
    if (parent && parent.span.service !== span.service) {
      calls.push({ caller: parent.span.service, callee: span.service })
    }
  }
  return calls
}
