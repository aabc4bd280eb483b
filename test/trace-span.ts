import type { TraceSpan } from '@/lib/domain/views'

export function traceSpan(
  id: string,
  parentId: string | null,
  startMs = 0,
  durationMs = 1,
  error: string | null = null,
): TraceSpan {
  return { id, parentId, kind: 'tool', name: id, startMs, durationMs, error, input: null, output: null }
}
