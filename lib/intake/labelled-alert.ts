// The shape of one alert that Prometheus, vmalert and Alertmanager share.
import { z } from 'zod'
import { severityFrom, type Alert } from '@/lib/domain/alert'
import { shortened } from '@/lib/domain/format'
import { maskDeep, maskText } from '@/lib/domain/masking'
import { fingerprintOf } from './fingerprint'

const MAX_LABELS = 200
const MAX_LABEL_LENGTH = 16_384
const NAME_LENGTH = 500
const SUMMARY_LENGTH = 2000
/** Some senders write "never" as the end of the year 9999, which an offset can push past what RFC 3339 holds. */
const LATEST_MS = Date.UTC(9999, 0)

/** The first that is set names the service. */
const serviceLabels = [
  'service',
  'service_name',
  'app',
  'application',
  'app_kubernetes_io_name',
  'workload',
  'deployment',
  'statefulset',
  'daemonset',
]

const labelValue = z.union([z.string().max(MAX_LABEL_LENGTH), z.number(), z.boolean(), z.null()], {
  error: `expected text of at most ${MAX_LABEL_LENGTH} characters`,
})

const labelsSchema = z
  .record(z.string().max(MAX_LABEL_LENGTH), labelValue, { error: 'expected an object of names and values' })
  // As in Prometheus, an empty label is no label.
  .transform((labels) => Object.entries(labels).filter(([, value]) => value !== null && value !== ''))
  .refine((entries) => entries.length > 0, 'an alert needs at least one label')
  .refine((entries) => entries.length <= MAX_LABELS, `an alert has at most ${MAX_LABELS} labels`)
  .transform((entries) => Object.fromEntries(entries.map(([name, value]) => [name, String(value)])))

const timeSchema = z
  .union([z.iso.datetime({ offset: true }), z.literal('')], { error: 'expected an RFC 3339 time' })
  .nullish()
  .transform((time) => {
    // Go writes an unset time as the year 1.
    const ms = time ? Date.parse(time) : 0
    return ms > 0 ? Math.min(ms, LATEST_MS) : null
  })

export const labelledAlertSchema = z.object({
  labels: labelsSchema,
  annotations: z.record(z.string(), z.unknown()).nullish(),
  startsAt: timeSchema,
  endsAt: timeSchema,
})

export function labelledAlert(
  item: z.output<typeof labelledAlertSchema>,
  state: Pick<Alert, 'endsAtMs' | 'resolved' | 'partial'>,
): Alert {
  const labels = maskDeep(item.labels)
  const { summary, title, description, message } = item.annotations ?? {}
  const said = [summary, title, description, message].find(isText)
  const text = said === undefined ? null : shortened(maskText(said), SUMMARY_LENGTH)
  const service = serviceLabels.map((name) => labels[name]).find(isText)
  return {
    fingerprint: fingerprintOf(item.labels),
    name: shortened(labels.alertname ?? text ?? 'Unnamed alert', NAME_LENGTH),
    service: service === undefined ? null : shortened(service, NAME_LENGTH),
    severity: severityFrom(labels.severity ?? labels.priority),
    summary: text,
    labels,
    startsAtMs: item.startsAt,
    ...state,
  }
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== ''
}
