import { severitySchema } from '@/lib/domain/alert'
import { shortened } from '@/lib/domain/format'
import type { Symptoms } from '@/lib/domain/incident'
import type { AlertGroup, LooseAlert } from './group-alerts'
import type { FusionParams } from './params'

const TITLE_LENGTH = 140

export function symptomsOfAlerts({ alerts }: AlertGroup, params: FusionParams, nowMs: number): Symptoms {
  const ranked = alerts.toSorted((a, b) => rank(a) - rank(b) || a.startsAtMs - b.startsAtMs)
  const { name, service, labels } = ranked[0] ?? alerts[0]
  const firstMs = alerts.reduce((earliest, { startsAtMs }) => Math.min(earliest, startsAtMs), nowMs)
  return {
    title: shortened(service === null ? name : `${name} on ${service}`, TITLE_LENGTH),
    ...periodsAround(firstMs, params, nowMs),
    service: service ?? undefined,
    namespace: labels.namespace,
    alerts: ranked.slice(0, params.maxAlerts).map((alert) => ({
      name: alert.name,
      service: alert.service ?? undefined,
      severity: alert.severity ?? undefined,
      summary: alert.summary ?? undefined,
      startsAtMs: alert.startsAtMs,
      labels: alert.labels,
    })),
  }
}

export function symptomsOfComplaint(
  { text, service }: { text: string; service?: string },
  params: FusionParams,
  nowMs: number,
): Symptoms {
  return {
    title: shortened(text.replace(/\s+/g, ' '), TITLE_LENGTH),
    ...periodsAround(nowMs, params, nowMs),
    service,
    alerts: [],
    complaint: { atMs: nowMs, text },
  }
}

function rank({ severity }: LooseAlert): number {
  return severitySchema.options.indexOf(severity ?? 'warning')
}

function periodsAround(
  firstMs: number,
  params: FusionParams,
  nowMs: number,
): Pick<Symptoms, 'window' | 'baseline'> {
  const fromMs = firstMs - params.lookbackMs
  return {
    window: { fromMs, toMs: Math.min(nowMs, firstMs + params.maxFollowMs) },
    baseline: { fromMs: fromMs - params.baselineMs, toMs: fromMs - 1 },
  }
}
