import { worstSeverity, type Severity } from '@/lib/domain/alert'
import type { Incident, ReportedAlert, Symptoms } from '@/lib/domain/incident'
import { defineSkill } from '../define-skill'
import { fusionParamsSchema } from './params'

export interface Reports {
  /** Null when no alert states one. */
  severity: Severity | null
  timeline: Incident['timeline']
}

export const alertFusion = defineSkill({
  name: 'alert-fusion',
  params: fusionParamsSchema,
  run({ alerts, complaint, window }: Symptoms): Reports {
    const timeline = alertLines(alerts, window.toMs)
    if (complaint) timeline.push({ atMs: complaint.atMs, text: `Complaint: ${complaint.text}` })
    return {
      severity: worstSeverity(alerts.map(({ severity }) => severity)),
      timeline: timeline.sort((a, b) => a.atMs - b.atMs),
    }
  },
})

function alertLines(alerts: readonly ReportedAlert[], latestMs: number): Incident['timeline'] {
  const seen = new Map<string, { atMs: number; count: number; summary?: string }>()
  for (const { name, service, summary, startsAtMs = latestMs } of alerts) {
    const subject = service ? `${name} fired on ${service}` : `${name} fired`
    const earlier = seen.get(subject) ?? { atMs: startsAtMs, count: 0, summary }
    seen.set(subject, { ...earlier, atMs: Math.min(earlier.atMs, startsAtMs), count: earlier.count + 1 })
  }
  return [...seen].map(([subject, { atMs, count, summary }]) => ({
    atMs,
    text: `${subject}${count > 1 ? ` (${count} alerts)` : ''}${summary ? `: ${summary}` : ''}`,
  }))
}
