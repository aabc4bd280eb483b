import { z } from 'zod'

/** Worst first. */
export const severitySchema = z.enum(['critical', 'warning', 'info'])
export type Severity = z.infer<typeof severitySchema>

export function worstSeverity(severities: readonly (Severity | null | undefined)[]): Severity | null {
  return severitySchema.options.find((severity) => severities.includes(severity)) ?? null
}

const severityWords: [Severity, RegExp][] = [
  ['critical', /^(crit|critical|fatal|emerg|emergency|disaster|page|high|error|major|(p|sev)[ -]?[01])$/],
  ['warning', /^(warn|warning|medium|moderate|minor|average|(p|sev)[ -]?[23])$/],
  ['info', /^(info|information|informational|notice|low|none|debug|(p|sev)[ -]?[45])$/],
]

export function severityFrom(spelling: string | undefined): Severity | null {
  const word = spelling?.trim().toLowerCase() ?? ''
  return severityWords.find(([, pattern]) => pattern.test(word))?.[0] ?? null
}

/** An alert as every source's parser hands it on, secrets already masked. */
export interface Alert {
  fingerprint: string
  name: string
  service: string | null
  severity: Severity | null
  summary: string | null
  labels: Record<string, string>
  /** Null where the sender gave none. */
  startsAtMs: number | null
  /** When it ended or, while it fires, when it lapses unless sent again. */
  endsAtMs: number | null
  resolved: boolean
  /** It came in a group that the sender had cut short, so unseen alerts may still fire. */
  partial: boolean
}

export interface ParsedAlerts {
  alerts: Alert[]
  rejected: { index: number; reason: string }[]
}
