import type { Gap, ToolName } from '../tools'
import { code, list, paragraph, strong, subsection, table, type Blocks } from './markdown'
import { sentence } from './phrases'
import type { ReportInput } from './report-input'

const sources: Record<ToolName, { name: string; shows: string }> = {
  metrics: { name: 'Metrics', shows: 'which services suffer, since when, and whether they recover' },
  logs: { name: 'Logs', shows: 'the errors that name a cause' },
  spans: { name: 'Traces', shows: 'where in a request the time goes or the failure starts' },
  changes: {
    name: 'Change history',
    shows: 'the release or setting that brought a fault, and what to go back to',
  },
  'slow-queries': { name: 'SQL statistics', shows: 'slow statements and missing indexes' },
  cluster: { name: 'Kubernetes objects', shows: 'faults of scheduling, images, probes and routing' },
  topology: { name: 'Service topology', shows: 'which services are causes and which are victims' },
  probe: { name: 'Health probes', shows: 'whether a service answers at all' },
}

const gapWords: Record<Exclude<Gap['kind'], 'not_connected'>, string> = {
  failed: 'could not be read',
  no_data: 'had no data',
  truncated: 'read only in part',
}

export function telemetryRecommendations({ incident }: ReportInput): Blocks {
  const { diagnosis, actions } = incident
  if (!diagnosis) return paragraph('With no diagnosis, every hypothesis is still unchecked.')

  const unconnected = new Set(
    diagnosis.gaps.filter(({ kind }) => kind === 'not_connected').map(({ tool }) => tool),
  )
  const unmeasured = new Set(
    actions
      .flatMap(({ outcome }) => outcome?.measurements ?? [])
      .filter(({ judgement }) => judgement === 'no_data')
      .map(({ criterion }) => criterion.label),
  )
  return [
    diagnosis.missingEvidence.length === 0 &&
      paragraph('The diagnosis left no hypothesis unchecked for lack of data.'),
    subsection(
      'Unchecked hypotheses',
      table(
        ['Hypothesis', 'What to collect'],
        diagnosis.missingEvidence.map(({ hypothesis, collect }) => [hypothesis, collect]),
      ),
    ),
    subsection(
      'Gaps in the data',
      list([
        ...diagnosis.gaps.map(
          ({ tool, kind, detail }) =>
            kind !== 'not_connected' &&
            paragraph(strong(`${sources[tool].name}: ${gapWords[kind]}.`), ' ', sentence(detail)),
        ),
        ...[...unmeasured].map((label) => paragraph(strong('Verification: no samples'), ` of ${label}.`)),
      ]),
    ),
    unconnected.size > 0 &&
      subsection(
        'What to connect',
        paragraph(
          'No connector serves these sources. Connectors are set for each environment in ',
          code('opspilot.yaml'),
          '.',
        ),
        table(
          ['Source', 'What it would show'],
          [...unconnected].map((tool) => [sources[tool].name, sources[tool].shows]),
        ),
      ),
  ]
}
