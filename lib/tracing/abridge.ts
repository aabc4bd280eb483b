import { shortened } from '@/lib/domain/format'
import { maskDeep } from '@/lib/domain/masking'

const MAX_ITEMS = 25
const MAX_DEPTH = 10
const MAX_TEXT_LENGTH = 2000

/** JSON text of a span's input or output, masked and of a size that a person can read. */
export function abridge(value: unknown): string {
  // Text is cut last: half of a secret might no longer look like one.
  return JSON.stringify(maskDeep(pruned(value, 0)) ?? null, (_name, part: unknown) =>
    typeof part === 'string' ? shortened(part, MAX_TEXT_LENGTH) : part,
  )
}

function pruned(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (depth >= MAX_DEPTH) return '…'
  if (Array.isArray(value)) {
    const kept = value.slice(0, MAX_ITEMS).map((item) => pruned(item, depth + 1))
    return value.length > MAX_ITEMS ? [...kept, `… and ${value.length - MAX_ITEMS} more`] : kept
  }
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, pruned(part, depth + 1)]))
}
