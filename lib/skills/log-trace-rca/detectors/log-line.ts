import { shortened } from '@/lib/domain/format'
import type { LogLine } from '@/lib/domain/telemetry'

export interface Trouble {
  level: 'warn' | 'error'
  /** What the line says: of a JSON line, its message and error, without the fields that every line has. */
  text: string
}

const MAX_TEXT_LENGTH = 4000
const MAX_TEMPLATE_LENGTH = 200
/** A plain line states its level near its start. */
const HEAD_LENGTH = 120

const levelField = /"(?:level|lvl|severity|severity_?text|levelname|log\.?level)"\s*:\s*"?(\w+)/i
const levelWord =
  /\b(TRACE|DEBUG|INFO|NOTICE|LOG|WARN(?:ING)?|ERROR|SEVERE|CRITICAL|FATAL|PANIC)\b|\blevel=(\w+)|\[(\w{4,7})\]|^([IWEF])\d{4} /
// The numbers are pino's and Bunyan's, the single letters glog's.
const errorLevel = /^(?:e$|f$|err|severe|crit|fatal|panic|alert|emerg|[56]0$)/i
const warnLevel = /^(?:w$|warn|40$)/i
const calmLevel = /^(?:i$|trace|debug|info|not(?:e|ice)|log$|[123]0$)/i
const troubleWord =
  /error|exception|panic|fatal|fail|refused|denied|timed? ?out|exhausted|traceback|unable to/i
const stackFrame = /^\s+(?:at |\.\.\. \d|File ")/
const textField =
  /^(?:msg|message|log|event|body|err|error|exception|exc_info|cause|reason|stack|stack_?trace)(?:$|[._])/i

/** Null for a line that reports nothing wrong, as nearly all do. */
export function troubleIn({ level, message }: LogLine): Trouble | null {
  const isJson = message.startsWith('{')
  // A collector may call every line of standard output `info`, so the line's own word comes first.
  const stated = (isJson ? levelField.exec(message)?.[1] : undefined) ?? level ?? levelAtHead(message)
  if (calmLevel.test(stated) || stackFrame.test(message)) return null
  const text = (isJson ? textOfJson(message) : message).slice(0, MAX_TEXT_LENGTH)
  if (warnLevel.test(stated)) return { level: 'warn', text }
  return errorLevel.test(stated) || troubleWord.test(text) ? { level: 'error', text } : null
}

/** The first line of the text, with all that varies from one occurrence to the next made `<*>`. */
export function templateOf(text: string): string {
  const [firstLine = ''] = shortened(text, 2 * MAX_TEMPLATE_LENGTH).split('\n', 1)
  const template = firstLine.replace(/\b[\da-f]{8}-[\da-f-]{27}|\b[a-z_]*\d\w*(?:[.:/-]\w*\d\w*)*/gi, '<*>')
  return shortened(template.trim(), MAX_TEMPLATE_LENGTH)
}

function levelAtHead(message: string): string {
  return levelWord.exec(message.slice(0, HEAD_LENGTH))?.slice(1).find(Boolean) ?? ''
}

function textOfJson(message: string): string {
  try {
    return wordsOf(JSON.parse(message)).join(': ') || message
  } catch {
    // Collectors cut long lines short.
    return message
  }
}

function wordsOf(fields: unknown): string[] {
  if (typeof fields === 'string') return [fields]
  if (typeof fields !== 'object' || fields === null) return []
  return Object.entries(fields).flatMap(([name, value]) => (textField.test(name) ? wordsOf(value) : []))
}
