import type { Page } from '@/lib/domain/views'

/** A list that always fits one page, in the shape of those that may not. */
export function wholeList<T>(items: T[]): Page<T> {
  return { items, total: items.length, nextCursor: null }
}
