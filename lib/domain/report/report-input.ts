import type { Evidence } from '../evidence'
import type { IncidentDetail, TimelineEvent } from '../views'

/** All that a report is written from. */
export interface ReportInput {
  incident: IncidentDetail
  timeline: readonly TimelineEvent[]
  evidence: readonly Evidence[]
}
