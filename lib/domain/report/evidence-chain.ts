import type { Citation } from '../diagnosis'
import type { Evidence, Exhibit } from '../evidence'
import { formatDuration, plural } from '../format'
import { code, joined, list, paragraph, strong, subsection, type Blocks, type Inline } from './markdown'
import { sentence } from './phrases'
import type { ReportInput } from './report-input'

const roleTitles: Record<Citation['role'], string> = {
  proof: 'What points to the cause',
  timing: 'Tied to the cause by timing alone',
  context: 'Context for the cause',
}
const VERIFICATION = 'Measured during verification'
const REST = 'Impact and other findings'
const groupTitles = [...Object.values(roleTitles), REST, VERIFICATION]

export function evidenceChain({ incident, evidence }: ReportInput): Blocks {
  if (evidence.length === 0) return paragraph('No evidence has been collected.')

  const groupOf = new Map<string | undefined, string>()
  for (const { outcome } of incident.actions) {
    for (const { evidenceId } of outcome?.measurements ?? []) groupOf.set(evidenceId, VERIFICATION)
  }
  for (const { id, role } of incident.diagnosis?.candidates[0]?.evidence ?? [])
    groupOf.set(id, roleTitles[role])

  return [
    paragraph('Each item gives its id, its source, what was seen, and the query that reproduces it.'),
    groupTitles.map((title) =>
      subsection(title, list(evidence.filter(({ id }) => (groupOf.get(id) ?? REST) === title).map(item))),
    ),
  ]
}

function item({ id, source, derivedFrom, component, summary, exhibit, query }: Evidence): Blocks {
  return [
    paragraph(
      code(id),
      ' ',
      strong(source, ', ', component, ':'),
      ' ',
      sentence(summary),
      derivedFrom && ` It is derived from ${derivedFrom}, so the two count as one source.`,
    ),
    list([
      ...excerpts(exhibit).map((excerpt) => paragraph(excerpt)),
      paragraph(`Query to ${query.connector}: `, code(`${query.tool} ${JSON.stringify(query.input)}`)),
    ]),
  ]
}

/** What a summary leaves out and a reader would search for. */
function excerpts(exhibit: Exhibit): Inline[] {
  switch (exhibit.kind) {
    case 'log-patterns':
      return exhibit.patterns.map(({ count, baselineCount, sample }) => [
        `${plural(count, 'line')} (${baselineCount.toLocaleString('en-US')} in the baseline) like `,
        code(sample),
      ])
    case 'span-path': {
      const steps = exhibit.steps.map(
        ({ service, name, durationMs, failed }) =>
          `${service} ${name} (${formatDuration(durationMs)}${failed ? ', failed' : ''})`,
      )
      return [['Trace ', code(exhibit.traceId), ': ', joined(steps, ' → ')]]
    }
    case 'statement': {
      const { query, plan } = exhibit.statement
      return [['Statement: ', code(query)], ...(plan ? [['Plan: ', code(plan)]] : [])]
    }
    case 'cluster-object':
      return exhibit.fields.map(({ path, value }) => [exhibit.object, ': ', code(`${path} = ${value}`)])
    case 'chart':
    case 'change':
    case 'probe':
      return []
  }
}
