import { z } from 'zod'
import { parseOrRefuse } from '@/lib/domain/refusal'
import { labelledAlert, labelledAlertSchema } from './labelled-alert'
import { parseEach, type AlertSource } from './source'

const statusSchema = z
  .string()
  .toLowerCase()
  .pipe(z.enum(['firing', 'resolved']))

const groupSchema = z.object(
  {
    alerts: z.array(z.unknown(), { error: 'expected a list of alerts' }),
    status: statusSchema.nullish(),
    truncatedAlerts: z.coerce.number().optional(),
  },
  { error: 'expected an object with a list named "alerts"' },
)

const alertSchema = labelledAlertSchema.extend({ status: statusSchema.nullish() })

/** Alertmanager's webhook. A group's status misleads when it is mixed or cut short, so an alert's own wins. */
export const alertmanager: AlertSource = {
  parse(body, nowMs) {
    const group = parseOrRefuse(groupSchema, body)
    const partial = (group.truncatedAlerts ?? 0) > 0
    return parseEach(group.alerts, alertSchema, (item) => {
      const resolved = (item.status ?? group.status) === 'resolved'
      // Alertmanager says when an alert ends, so one that it calls firing does not lapse.
      const endsAtMs = resolved ? (item.endsAt ?? nowMs) : null
      return labelledAlert(item, { resolved, partial, endsAtMs })
    })
  },
}
