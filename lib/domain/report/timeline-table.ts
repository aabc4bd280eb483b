import { table, type Blocks, type Inline } from './markdown'
import { cite, describeChange, utcDateTime } from './phrases'
import type { ReportInput } from './report-input'

interface Entry {
  atMs: number
  by: string
  text: Inline
}

/** What led up to the incident, then what agents and people did about it. */
export function timelineTable({ incident, timeline }: ReportInput): Blocks {
  const change = incident.diagnosis?.candidates[0]?.change
  const entries: Entry[] = [
    ...(change
      ? [{ atMs: change.atMs, by: '', text: [describeChange(change), cite([change.evidenceId])] }]
      : []),
    ...(incident.impact?.timeline ?? []).map(({ atMs, text }) => ({ atMs, by: '', text })),
    ...timeline
      .filter(({ kind }) => kind !== 'started')
      .map(({ at, by, text, evidenceIds }) => ({
        atMs: Date.parse(at),
        by: by.name,
        text: [text, cite(evidenceIds)],
      })),
  ].sort((a, b) => a.atMs - b.atMs)

  let lastDate: string | undefined
  return table(
    ['Time (UTC)', 'Who', 'What happened'],
    entries.map(({ atMs, by, text }) => {
      const [date, time] = utcDateTime(atMs).split(' ')
      const when = date === lastDate ? time : `${date} ${time}`
      lastDate = date
      return [when, by, text]
    }),
  )
}
