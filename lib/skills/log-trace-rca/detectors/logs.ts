import { describeBaselineCount } from '@/lib/domain/describe-evidence'
import type { ExhibitOf, Observation } from '@/lib/domain/evidence'
import { plural, shortened } from '@/lib/domain/format'
import { maskText } from '@/lib/domain/masking'
import { by } from '@/lib/domain/measure/order'
import { surgeOf, type Surge } from '@/lib/domain/measure/surge'
import type { LogLine } from '@/lib/domain/telemetry'
import { contains, type Period } from '@/lib/domain/time'
import { strengthOf, type Finding, type Inquiry } from '../finding'
import { kindOfError, type ErrorKind } from './known-errors'
import { templateOf, troubleIn, type Trouble } from './log-line'

/** Lines of one service that share a template. `line` and `trouble` are of the earliest. */
interface Template {
  line: LogLine
  trouble: Trouble
  timesMs: number[]
}

export interface LogPattern extends Template, Surge {
  baselineCount: number
  /** The baseline was read whole, and has no such line. */
  isNew: boolean
}

/** The new and surging patterns of one kind in one service. */
export interface LogFinding extends Finding {
  kind: ErrorKind
  onsetMs: number
  /** The baseline was read whole. Without it, errors that were always there look like a surge. */
  comparable: boolean
  /** Commonest first. */
  patterns: [LogPattern, ...LogPattern[]]
  /** The service's latest plain lines that report nothing wrong. */
  calmLines(): string[]
}

const SHOWN_PATTERNS = 5
const CALM_LINES = 50
const SAMPLE_LENGTH = 1000
const QUOTE_LENGTH = 140

export async function detectLogPatterns({ incident, params, read }: Inquiry): Promise<LogFinding[]> {
  const { baseline, window } = incident
  const reading = await read('logs', { period: window })
  if (reading.status !== 'ok') return []
  const before = await read('logs', { period: baseline })
  const usualLines = before.rows.filter(({ atMs }) => !contains(window, atMs))
  const usual = templatesOf(usualLines)
  // Logs are often kept for less time than was asked for, so a rate is over the time that they cover.
  const firstLineMs = extremeTimes(usualLines, Math.min)
  const lastLineMs = extremeTimes(reading.rows, Math.max)
  const comparable = usualLines.length > 0 && !before.truncated

  const patterns = [...templatesOf(reading.rows)].flatMap(([key, template]): LogPattern[] => {
    const baselineCount = usual.get(key)?.timesMs.length ?? 0
    const perMs = baselineCount / Math.max(1, baseline.toMs - (firstLineMs.get(template.line.service) ?? 0))
    const surge = surgeOf(template.timesMs, perMs * (window.toMs - window.fromMs), window, params.surge)
    return surge ? [{ ...template, ...surge, baselineCount, isNew: comparable && baselineCount === 0 }] : []
  })
  patterns.sort(
    by(
      ({ timesMs }) => -timesMs.length,
      ({ line }) => line.message,
    ),
  )

  let calmLines: Map<string, string[]> | undefined
  const groups = Map.groupBy(patterns, ({ line, trouble }) => `${line.service}\n${kindOfError(trouble.text)}`)
  return [...groups].map(([key, group]): LogFinding => {
    const [{ line, trouble }] = group
    const kind = kindOfError(trouble.text)
    const onsetMs = group.reduce((earliest, pattern) => Math.min(earliest, pattern.onsetMs), Infinity)
    const size = group.reduce((largest, pattern) => Math.max(largest, pattern.size), 1)
    const onlyWarns = group.every((pattern) => pattern.trouble.level === 'warn')
    const halfwayMs = (onsetMs + (lastLineMs.get(line.service) ?? onsetMs)) / 2
    const ceased = group.every(({ timesMs }) => timesMs.every((atMs) => atMs < halfwayMs))
    const doubts = [
      comparable ? 1 : params.strength.withoutBaseline,
      onlyWarns ? params.strength.warning : 1,
      ceased ? params.strength.ceased : 1,
    ]
    return {
      component: line.service,
      source: 'logs',
      key,
      strength: doubts.reduce((strength, doubt) => strength * doubt, strengthOf(size)),
      onsetMs,
      reading,
      observe: () => observation(group, { fromMs: onsetMs, toMs: window.toMs }),
      kind,
      comparable,
      patterns: group,
      calmLines: () => (calmLines ??= calmLinesOf(reading.rows)).get(line.service) ?? [],
    }
  })
}

function templatesOf(lines: readonly LogLine[]): Map<string, Template> {
  const templates = new Map<string, Template>()
  for (const line of lines) {
    const trouble = troubleIn(line)
    if (!trouble) continue
    const key = `${line.service}\n${trouble.level}\n${templateOf(trouble.text)}`
    const template = templates.getOrInsert(key, { line, trouble, timesMs: [] })
    template.timesMs.push(line.atMs)
    if (earlierLine(line, template.line) < 0) Object.assign(template, { line, trouble })
  }
  return templates
}

/** JSON lines are left out, as their fields are already told apart from their text. */
function calmLinesOf(lines: readonly LogLine[]): Map<string, string[]> {
  const calm = lines.filter((line) => !line.message.startsWith('{') && !troubleIn(line))
  return new Map(
    [...Map.groupBy(calm, ({ service }) => service)].map(([service, own]) => [
      service,
      own
        .sort(earlierLine)
        .slice(-CALM_LINES)
        .map(({ message }) => message),
    ]),
  )
}

const earlierLine = by<LogLine>(
  ({ atMs }) => atMs,
  ({ message }) => message,
)

/** The time of each service's first or last line. */
function extremeTimes(
  lines: readonly LogLine[],
  pick: (a: number, b: number) => number,
): Map<string, number> {
  const timesMs = new Map<string, number>()
  for (const { service, atMs } of lines) timesMs.set(service, pick(timesMs.get(service) ?? atMs, atMs))
  return timesMs
}

function observation(group: LogFinding['patterns'], period: Period): Observation {
  const [{ line, trouble, timesMs }] = group
  const usually = describeBaselineCount(knownBaselineCount(group[0]))
  const quote = shortened(templateOf(maskText(trouble.text)), QUOTE_LENGTH)
  return {
    source: 'logs',
    component: line.service,
    period,
    summary: `${line.service} logged "${quote}" ${plural(timesMs.length, 'time')} (${usually})`,
    exhibit: { kind: 'log-patterns', patterns: group.slice(0, SHOWN_PATTERNS).map(shown) },
  }
}

/** Masking comes first: a secret that was cut short or made a template might no longer be recognised. */
function shown(pattern: LogPattern): ExhibitOf<'log-patterns'>['patterns'][number] {
  const { line, trouble, timesMs } = pattern
  return {
    template: templateOf(maskText(trouble.text)),
    level: trouble.level,
    count: timesMs.length,
    baselineCount: knownBaselineCount(pattern),
    firstSeenMs: line.atMs,
    sample: shortened(maskText(line.message), SAMPLE_LENGTH),
  }
}

function knownBaselineCount({ baselineCount, isNew }: LogPattern): number | null {
  return baselineCount > 0 || isNew ? baselineCount : null
}
