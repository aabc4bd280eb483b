import type { Candidate } from '../diagnosis'
import { listed } from '../format'
import { code, facts, fenced, list, paragraph, strong, subsection, table, type Blocks } from './markdown'
import { namedCause } from './named-cause'
import { causeOf, cite, claim, confidenceOf, describeChange, idsOf, sentence, utc } from './phrases'
import type { ReportInput } from './report-input'

export function rootCause({ incident }: ReportInput): Blocks {
  const { diagnosis, status, actions } = incident
  if (!diagnosis) {
    return paragraph(
      status === 'investigating'
        ? 'There is no diagnosis yet: the investigation is still running.'
        : 'The investigation ended before it reached a diagnosis.',
    )
  }
  const leader = namedCause(diagnosis)
  const rivals = diagnosis.candidates.filter((candidate) => candidate !== leader)
  const fixFailed = actions.some(
    ({ candidateRank, outcome }) =>
      candidateRank === 0 && outcome?.steps.length && ['worse', 'not_recovered'].includes(outcome.result),
  )
  return [
    leader
      ? paragraph(strong(causeOf(leader), '.'), ' ', claim(leader.summary, idsOf(leader)))
      : paragraph('No cause was found.'),
    paragraph(
      strong(`Verdict: ${diagnosis.verdict}.`),
      ' ',
      sentence(diagnosis.verdictReason),
      ' ',
      diagnosis.verdict === 'weak' && 'Treat this as a lead to check, not as a finding.',
    ),
    fixFailed &&
      paragraph('A fix for this cause was tried and did not help, so the diagnosis may be incomplete.'),
    leader && particulars(leader),
    subsection(
      leader ? 'Other suspects' : 'Suspects',
      table(
        ['Suspect', 'Confidence', 'Why'],
        rivals.map((rival) => [causeOf(rival), confidenceOf(rival), claim(rival.summary, idsOf(rival))]),
      ),
    ),
    subsection(
      'Ruled out',
      list(
        diagnosis.ruledOut.map(({ hypothesis, reason, evidenceIds }) =>
          paragraph(strong(sentence(hypothesis)), ' ', claim(reason, evidenceIds)),
        ),
      ),
    ),
  ]
}

function particulars(candidate: Candidate): Blocks {
  const { cause, onsetMs, change, victims, statement } = candidate
  return [
    facts({
      Cause: code(cause),
      Confidence: confidenceOf(candidate),
      Began: onsetMs !== undefined && utc(onsetMs),
      'Suspected trigger': change && [
        describeChange(change),
        ` at ${utc(change.atMs)}`,
        cite([change.evidenceId]),
      ],
      'Suffered as a result': listed(victims),
    }),
    statement && [
      paragraph(`The statement at fault, in ${statement.database}:`),
      fenced('sql', statement.query),
    ],
  ]
}
