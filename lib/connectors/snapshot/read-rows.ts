import { z } from 'zod'
import { Refusal } from '@/lib/domain/refusal'
import type { Period } from '@/lib/domain/time'
import { parseJson } from './parse-json'
import { readText } from './read-text'
import type { Source } from './sources'

const LIMIT_MIB = 256
const LIMIT_LINES = 2_000_000

/** Oldest first, then by text, so that the order of a file's lines never changes a diagnosis. */
export async function readRows<Row>(file: string, source: Source<Row>, window: Period): Promise<Row[]> {
  const lines = (await readText(file, LIMIT_MIB)).trimEnd().split('\n', LIMIT_LINES + 1)
  if (lines.length > LIMIT_LINES) {
    throw new Refusal(
      'too_large',
      `${file} has more than the limit of ${LIMIT_LINES.toLocaleString('en-US')} lines`,
    )
  }
  const schema = z.compile(source.row(window))
  const parsed: { row: Row; text: string; atMs: number }[] = []
  lines.forEach((line, index) => {
    // Trimming also drops the byte-order marks of files that were joined together.
    const text = line.trim()
    if (text === '') return
    const row = parseJson(text, schema, `${file}, line ${index + 1}`)
    parsed.push({ row, text, atMs: source.timeOf?.(row) ?? 0 })
  })
  return parsed
    .sort((a, b) => a.atMs - b.atMs || (a.text < b.text ? -1 : Number(a.text > b.text)))
    .map(({ row }) => row)
}
