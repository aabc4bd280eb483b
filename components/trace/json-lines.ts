export interface JsonLine {
  indent: number
  /** With its quotes and colon; empty on a line that has none. */
  key: string
  rest: string
  /** The time of day, where the value is a moment in Unix milliseconds. */
  utc: string | null
}

/** Splits what `JSON.stringify` has indented. */
export function jsonLines(json: string): JsonLine[] {
  return json.split('\n').map((line) => {
    const text = line.trimStart()
    const key = /^"(?:[^"\\]|\\.)*":/.exec(text)?.[0] ?? ''
    const rest = text.slice(key.length)
    const isMoment = key.endsWith('Ms":') && /^ \d{13}\b/.test(rest)
    const utc = isMoment ? `${new Date(parseInt(rest)).toISOString().slice(11, 19)} UTC` : null
    return { indent: line.length - text.length, key, rest, utc }
  })
}
