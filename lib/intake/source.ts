import type { z } from 'zod'
import type { Alert, ParsedAlerts } from '@/lib/domain/alert'
import { describeIssues, Refusal } from '@/lib/domain/refusal'

/** A kind of sender. It refuses a body that is wrong as a whole, and rejects single alerts that are. */
export interface AlertSource {
  parse(body: unknown, nowMs: number): ParsedAlerts
}

const MAX_ALERTS_PER_REQUEST = 20_000

/** One bad alert must not cost the others. */
export function parseEach<S extends z.ZodType>(
  items: readonly unknown[],
  schema: S,
  toAlert: (item: z.output<S>) => Alert,
): ParsedAlerts {
  if (items.length > MAX_ALERTS_PER_REQUEST) {
    throw new Refusal(
      'too_large',
      `A request holds at most ${MAX_ALERTS_PER_REQUEST} alerts, not ${items.length}`,
    )
  }
  const parsed: ParsedAlerts = { alerts: [], rejected: [] }
  items.forEach((item, index) => {
    const result = schema.safeParse(item)
    if (result.success) parsed.alerts.push(toAlert(result.data))
    else parsed.rejected.push({ index, reason: describeIssues(result.error) })
  })
  return parsed
}
