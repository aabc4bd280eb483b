import { formatDuration } from '@/lib/domain/format'

/** Below a tenth of a millisecond the digits are noise. */
export function formatSpanDuration(ms: number): string {
  return ms < 0.1 ? '<0.1 ms' : formatDuration(Math.round(ms * 10) / 10)
}
