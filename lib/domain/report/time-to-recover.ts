import type { IncidentView } from '../views'

/** From the opening to measured recovery. An incident that was merely closed has none. */
export function timeToRecoverMs({ status, openedAt, closedAt }: IncidentView): number | null {
  return status === 'recovered' && closedAt ? Date.parse(closedAt) - Date.parse(openedAt) : null
}
