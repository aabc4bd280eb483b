import type { Operation } from '../actions'
import { describeBound, describeRollout } from '../describe-plan'
import { formatValue, listed } from '../format'
import type { Ruling } from '../plan'
import type { ActionView } from '../views'
import { code, facts, fenced, joined, list, paragraph, subsection, table } from './markdown'
import type { Blocks, Inline } from './markdown'
import { actionHeading, claim, sentence } from './phrases'
import type { ReportInput } from './report-input'

const routeWords: Record<Ruling['route'], string> = {
  unattended: 'may run unattended',
  approval: 'needs approval',
  manual: 'for a person to carry out',
  shadow: 'recorded only (shadow mode)',
  refused: 'refused by policy',
}

export function remediationPlan({ incident }: ReportInput): Blocks {
  const { actions, manualSteps, status } = incident
  return [
    actions.length === 0 &&
      paragraph(status === 'investigating' ? 'There is no plan yet.' : 'No action was planned.'),
    actions.map((action, index) => subsection(actionHeading(action, index), planned(action))),
    subsection('Steps for a person', list(manualSteps.map((step) => paragraph(step)))),
  ]
}

function planned(action: ActionView): Blocks {
  const { operation, ruling, steps, criteria } = action
  return [
    paragraph(
      claim(action.rationale, action.evidenceIds),
      action.candidateRank > 0 && ' It treats a less likely cause, and is held in reserve.',
    ),
    facts({
      Risk: joined([`${action.risk}, ${routeWords[ruling.route]}.`, ...ruling.reasons.map(sentence)], ' '),
      Action: [code(operation.type), ' with ', argumentsOf(operation)],
      Rollout: describeRollout(steps),
      Reach: listed(action.reach),
      Undo: action.undo,
    }),
    operation.type === 'create_index' && [
      paragraph('The DDL, which OpsPilot never runs itself:'),
      fenced('sql', operation.ddl),
      paragraph('To undo it:'),
      fenced('sql', operation.undoDdl),
    ],
    table(
      ['Success criterion', 'Must be', 'Baseline'],
      criteria.map((criterion) => [
        criterion.label,
        describeBound(criterion),
        criterion.baseline === undefined ? 'unknown' : formatValue(criterion.baseline, criterion.unit),
      ]),
    ) ?? paragraph('No success criteria could be set, so recovery cannot be measured.'),
  ]
}

/** As JSON strings, which show a value's spaces and line breaks exactly. */
function argumentsOf(operation: Operation): Inline {
  return joined(
    Object.entries(operation)
      .filter(([name]) => !['type', 'ddl', 'undoDdl'].includes(name))
      .map(([name, value]) => code(`${name}=${JSON.stringify(value)}`)),
  )
}
