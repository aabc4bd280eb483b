import type { TimelineEvent } from '../views'
import { strong, table, type Blocks, type Inline } from './markdown'
import { cite, claim, describeChange, sentence, utcDateTime } from './phrases'
import type { ReportInput } from './report-input'

interface Entry {
  atMs: number
  text: Inline
}

/** What led up to the incident, then what agents and people did about it. */
export function timelineTable({ incident, timeline }: ReportInput): Blocks {
  const change = incident.diagnosis?.candidates[0]?.change
  const entries: Entry[] = [
    ...(change
      ? [{ atMs: change.atMs, text: [describeChange(change), '.', cite([change.evidenceId])] }]
      : []),
    ...(incident.impact?.timeline ?? []).map(({ atMs, text }) => ({ atMs, text: sentence(text) })),
    ...timeline.filter(isMilestone).map(({ at, by, text, evidenceIds }) => ({
      atMs: Date.parse(at),
      text: [strong(by.name, ':'), ' ', claim(text, evidenceIds)],
    })),
  ].sort((a, b) => a.atMs - b.atMs)

  let lastDate: string | undefined
  return table(
    ['Time (UTC)', 'What happened'],
    entries.map(({ atMs, text }) => {
      const [date, time] = utcDateTime(atMs).split(' ')
      const when = date === lastDate ? time : `${date} ${time}`
      lastDate = date
      return [when, text]
    }),
  )
}

/** The running notes of the agents that only read are left out: later sections give their findings. */
function isMilestone({ kind, by }: TimelineEvent): boolean {
  if (kind === 'progress') return by.kind !== 'agent' || by.name === 'recovery-verifier'
  return kind !== 'started'
}
