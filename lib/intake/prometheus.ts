import { z } from 'zod'
import { parseOrRefuse } from '@/lib/domain/refusal'
import { labelledAlert, labelledAlertSchema } from './labelled-alert'
import { parseEach, type AlertSource } from './source'

/** Alertmanager's default for an alert with no end. */
const LAPSE_MS = 5 * 60_000

const bodySchema = z.array(z.unknown(), { error: 'expected a list of alerts' })

/** What Prometheus and vmalert post to an Alertmanager. It has no status: an alert fires until `endsAt`. */
export const prometheus: AlertSource = {
  parse: (body, nowMs) =>
    parseEach(parseOrRefuse(bodySchema, body), labelledAlertSchema, (item) =>
      labelledAlert(item, { resolved: false, partial: false, endsAtMs: item.endsAt ?? nowMs + LAPSE_MS }),
    ),
}
