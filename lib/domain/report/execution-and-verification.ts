import { describeBound } from '../describe-plan'
import { formatValue } from '../format'
import type { Measurement, Outcome, Result } from '../outcome'
import type { ActionView } from '../views'
import { code, facts, joined, list, paragraph, strong, subsection, table } from './markdown'
import type { Blocks, Inline } from './markdown'
import { actionHeading, cite, claim, sentence, utc } from './phrases'
import type { ReportInput } from './report-input'

const resultWords: Record<Result, string> = {
  recovered: 'Recovered.',
  not_recovered: 'Not recovered.',
  worse: 'Made things worse.',
  inconclusive: 'Inconclusive.',
}

const changeWords: Record<Outcome['change'], string> = {
  none: 'OpsPilot wrote nothing.',
  kept: 'It was kept.',
  undone: 'It was undone.',
  undo_failed: 'The undo failed, so it may still be in place.',
}

const judgementWords: Record<Measurement['judgement'], string> = {
  met: 'met',
  not_met: 'not met',
  worse: 'worse',
  no_data: 'no data',
}

export function executionAndVerification({ incident }: ReportInput): Blocks {
  const { actions, freezes, status, statusReason } = incident
  return [
    actions.length === 0 && paragraph('Nothing has been run, and no recovery has been measured.'),
    status === 'resolved' &&
      paragraph('The incident was closed without a measured recovery. ', sentence(statusReason)),
    actions.map((action, index) => subsection(actionHeading(action, index), executed(action))),
    subsection(
      'Frozen services',
      list(
        freezes.map(({ service, reason, since }) =>
          paragraph(
            strong(service),
            ` has been frozen since ${utc(since)}. `,
            sentence(reason),
            ' Nothing runs on it until a person lifts the freeze.',
          ),
        ),
      ),
    ),
  ]
}

function executed(action: ActionView): Blocks {
  const { outcome, rollbackPoint } = action
  return [
    outcome
      ? paragraph(
          strong(resultWords[outcome.result]),
          ' ',
          claim(
            outcome.summary,
            outcome.measurements.flatMap(({ evidenceId }) => evidenceId ?? []),
          ),
        )
      : paragraph(withoutOutcome(action)),
    facts({
      Approval: approvalOf(action),
      'Rollback point': rollbackPoint && [
        code(rollbackPoint.value),
        `, stored at ${utc(rollbackPoint.storedAt)}`,
      ],
      Applied: outcome && joined(outcome.steps.map(({ percent, atMs }) => `${percent}% at ${utc(atMs)}`)),
      'The change': outcome && changeWords[outcome.change],
      Finished: outcome && utc(outcome.finishedAtMs),
    }),
    outcome &&
      table(
        ['Criterion', 'Before', 'After', 'Must be', 'Samples', 'Result'],
        outcome.measurements.map(measured),
      ),
  ]
}

function withoutOutcome({ status, ruling }: ActionView): Inline {
  switch (status) {
    case 'planned':
      if (ruling.route === 'shadow')
        return [strong('Not run.'), ' In shadow mode OpsPilot only records what it would do.']
      return [strong('Not run.'), ruling.route === 'refused' && ' Policy refused it.']
    case 'awaiting_approval':
      return [strong('Not run.'), ' It is waiting for approval.']
    case 'rejected':
      return [strong('Not run.'), ' It was rejected.']
    case 'expired':
      return [strong('Not run.'), ' Its ticket lapsed.']
    case 'manual':
      return [strong('Left to a person.'), ' OpsPilot will verify it once it is marked as done.']
    case 'running':
      return [strong('Under way.'), ' There is no result yet.']
    case 'succeeded':
    case 'failed':
    case 'rolled_back':
      return [strong(`Ended as ${status.replace('_', ' ')}.`), ' Nothing was measured.']
  }
}

function approvalOf({ approval, ruling, status }: ActionView): Inline {
  if (!approval) return ruling.route === 'unattended' && status !== 'planned' && 'None was needed.'
  const { decidedBy, decidedAt, reason, createdAt, expiresAt } = approval
  if (approval.status === 'pending') return `Asked for at ${utc(createdAt)}. It expires at ${utc(expiresAt)}.`
  return [
    { approved: 'Approved', rejected: 'Rejected', expired: 'Expired' }[approval.status],
    decidedBy && ` by ${decidedBy}`,
    decidedAt && ` at ${utc(decidedAt)}`,
    '.',
    reason && ` Reason: ${sentence(reason)}`,
  ]
}

function measured({ criterion, before, after, samples, judgement, evidenceId }: Measurement): Inline[] {
  const shown = (value: number | null): string =>
    value === null ? 'no data' : formatValue(value, criterion.unit)
  const word = judgementWords[judgement]
  return [
    criterion.label,
    shown(before),
    shown(after),
    describeBound(criterion),
    String(samples),
    [judgement === 'met' ? word : strong(word), cite(evidenceId ? [evidenceId] : [])],
  ]
}
