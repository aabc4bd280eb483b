import { Refusal } from '@/lib/domain/refusal'

/** What was looked up by an incident's id. */
export function found<T>(result: T | null): T {
  if (result === null) throw new Refusal('not_found', 'There is no such incident')
  return result
}
