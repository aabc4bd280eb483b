import type { Alert } from '@/lib/domain/alert'
import { environmentFor, type Config } from '@/lib/domain/config'
import type { FusionParams } from './params'

export interface LooseAlert extends Pick<
  Alert,
  'fingerprint' | 'name' | 'service' | 'severity' | 'summary' | 'labels'
> {
  startsAtMs: number
  /** The incident that it was part of when it last fired. */
  incidentId: string | null
}

export interface OpenIncident {
  id: string
  fusionKeys: readonly string[]
  lastAlertAtMs: number
}

export interface AlertGroup {
  key: string
  environment: string | null
  /** Null when the group opens a new incident. */
  joins: string | null
  /** What the alerts have in common, such as "about the service cart". */
  why: string
  alerts: [LooseAlert, ...LooseAlert[]]
}

interface Surroundings {
  open: readonly OpenIncident[]
  config: Config
  params: FusionParams
  nowMs: number
}

export function groupAlerts(
  alerts: readonly LooseAlert[],
  { open, config, params, nowMs }: Surroundings,
): AlertGroup[] {
  const openIds = new Set(open.map(({ id }) => id))
  const recentByKey = new Map(
    open
      .filter(({ lastAlertAtMs }) => nowMs - lastAlertAtMs <= params.joinWithinMs)
      .flatMap(({ id, fusionKeys }) => fusionKeys.map((key) => [key, id] as const)),
  )
  const groups = new Map<string, AlertGroup>()
  for (const alert of alerts) {
    const environment = environmentFor(config, alert.labels)
    const why = alert.service === null ? `named ${alert.name}` : `about the service ${alert.service}`
    const key = JSON.stringify([environment, ...params.scopeLabels.map((name) => alert.labels[name]), why])
    const firedAgain = alert.incidentId !== null && openIds.has(alert.incidentId)
    const joins = firedAgain ? alert.incidentId : (recentByKey.get(key) ?? null)
    const group = groups.get(joins ?? key)
    if (group) group.alerts.push(alert)
    else groups.set(joins ?? key, { key, environment, joins, why, alerts: [alert] })
  }
  return [...groups.values()]
}
