import { formatDuration } from '../format'
import type { Symptoms } from '../incident'
import type { IncidentStatus } from '../statuses'
import type { IncidentDetail } from '../views'
import { fateOf } from './fate-of'
import { code, facts, joined, list, paragraph, quote, strong, subsection, table } from './markdown'
import type { Blocks, Inline } from './markdown'
import { namedCause } from './named-cause'
import { causeOf, claim, decidingIds, idsOf, utc } from './phrases'
import type { ReportInput } from './report-input'
import { timeToRecoverMs } from './time-to-recover'
import { timelineTable } from './timeline-table'

const statusWords: Record<IncidentStatus, string> = {
  investigating: 'Still under investigation.',
  awaiting_approval: 'Still open.',
  remediating: 'A fix is under way.',
  escalated: 'Needs a person.',
  recovered: 'Recovered.',
  resolved: 'Closed, with no recovery measured.',
}

export function incidentSummary(input: ReportInput): Blocks {
  const { incident } = input
  return [
    statusInBrief(incident),
    causeInBrief(incident),
    actionsInBrief(incident),
    keyFacts(incident),
    subsection('What was reported', reported(incident.symptoms)),
    subsection('Impact', impact(incident)),
    subsection('Timeline', timelineTable(input)),
  ]
}

function statusInBrief({ status, statusReason, outcome }: IncidentDetail): Blocks {
  const measured = outcome && statusReason.includes(outcome.summary)
  return paragraph(
    strong(statusWords[status]),
    ' ',
    claim(statusReason, measured ? decidingIds(outcome) : []),
  )
}

function actionsInBrief({ actions }: IncidentDetail): Blocks {
  return actions.map((action, index) =>
    paragraph(strong(`Action ${index + 1}:`), ` ${action.title} (${action.risk}). `, fateOf(action)),
  )
}

function causeInBrief({ diagnosis }: IncidentDetail): Blocks {
  const leader = namedCause(diagnosis)
  if (!leader) return null
  const label = diagnosis?.verdict === 'confirmed' ? 'Confirmed cause:' : 'Likely cause, not confirmed:'
  return paragraph(strong(label), ' ', claim(causeOf(leader), idsOf(leader)))
}

function keyFacts(incident: IncidentDetail): Blocks {
  const { openedAt, diagnosedAt, closedAt } = incident
  const recoveryMs = timeToRecoverMs(incident)
  return facts({
    Severity: incident.severity,
    Service: incident.service,
    Environment: incident.environment,
    Opened: utc(openedAt),
    Closed: closedAt && utc(closedAt),
    'Time to diagnose': diagnosedAt && formatDuration(Date.parse(diagnosedAt) - Date.parse(openedAt)),
    'Time to recover': recoveryMs !== null && formatDuration(recoveryMs),
  })
}

function reported({ complaint, alerts }: Symptoms): Blocks {
  return [
    complaint && [paragraph(`A complaint, at ${utc(complaint.atMs)}:`), quote(complaint.text)],
    table(
      ['Alert', 'Service', 'Severity', 'Summary'],
      alerts.map(({ name, service, severity, summary }) => [name, service, severity, summary]),
    ),
  ]
}

function impact({ impact }: IncidentDetail): Blocks {
  if (!impact) return paragraph('The impact has not been measured.')
  const named = (basis: 'measured' | 'reported'): Inline[] =>
    impact.affected
      .filter((affected) => affected.basis === basis)
      .map(({ service, endpoints }) => [
        service,
        endpoints.length > 0 && [' (', joined(endpoints.map(code)), ')'],
      ])
  const [measured, unmeasured] = [named('measured'), named('reported')]
  return [
    paragraph(
      measured.length > 0 ? ['Measured as affected: ', joined(measured), '.'] : 'No impact was measured.',
      unmeasured.length > 0 && [' Reported, but not confirmed by telemetry: ', joined(unmeasured), '.'],
    ),
    list(impact.facts.map(({ text, evidenceIds }) => paragraph(claim(text, evidenceIds)))),
  ]
}
