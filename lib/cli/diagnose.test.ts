import { expect, it, onTestFinished, vi } from 'vitest'
import { jsonLines, recordedDemo, snapshotFolder } from '@/test/snapshot-folder'
import { diagnose } from './diagnose'

const pool = await recordedDemo('db-pool-exhausted')
const window = { from: '2026-01-15T12:00:00Z', to: '2026-01-15T12:10:00Z' }
const bare = (title = 'Slow') => ({ 'incident.json': JSON.stringify({ title, window }) })

async function run(snapshots, options = {}) {
  const [stdout, stderr] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  )
  onTestFinished(() => {
    vi.restoreAllMocks()
    process.exitCode = undefined
  })
  await diagnose(snapshots, options)
  const [out, errors] = [stdout, stderr].map(({ mock }) => mock.calls.map(([text]) => text).join(''))
  return { out, errors, exitCode: process.exitCode ?? 0 }
}

const parsed = (out) =>
  out
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))

it('prints one line of JSON a snapshot, in the order given', async () => {
  const folders = [`${snapshotFolder(pool)}/`, snapshotFolder(bare())]
  const { out, errors, exitCode } = await run(folders, { json: true })
  const [found, empty] = parsed(out)
  expect({ errors, exitCode }).toEqual({ errors: '', exitCode: 0 })
  expect(Object.keys(found)).toEqual(['snapshot', 'verdict', 'candidates', 'missingEvidence'])
  expect(found).toMatchObject({ snapshot: folders[0], verdict: 'confirmed' })
  expect(found.candidates[0]).toEqual({
    component: 'order-service',
    cause: 'db_pool_exhausted',
    confidence: expect.any(Number),
    evidence: expect.arrayContaining([
      { id: expect.any(String), source: 'logs', summary: expect.any(String) },
    ]),
  })
  expect(empty).toMatchObject({ snapshot: folders[1], verdict: 'insufficient', candidates: [] })
  expect(empty.missingEvidence[0]).toEqual({ hypothesis: expect.any(String), collect: expect.any(String) })
})

it('gives the same diagnosis whatever the order of the rows', async () => {
  const reversed = Object.entries(pool).map(([file, text]) => [file, text.split('\n').reverse().join('\n')])
  const { out } = await run([snapshotFolder(pool), snapshotFolder(Object.fromEntries(reversed))], {
    json: true,
  })
  const [first, second] = parsed(out)
  expect({ ...second, snapshot: first.snapshot }).toEqual(first)
})

it('prints a diagnosis for people, with no secret in it', async () => {
  const { out } = await run([snapshotFolder(pool), snapshotFolder(bare())])
  expect(out).toMatch(/^Verdict: confirmed\. \w/m)
  expect(out).toMatch(/^Suspects\n {2}1\. order-service: Connection pool exhausted/m)
  expect(out).toMatch(/\[e\d+\] changes: .*db\.pool\.maxSize/)
  expect(out).toMatch(/^Ruled out$/m)
  expect(out).toMatch(/^What to collect$/m)
  expect(out).not.toContain('demo-only')
})

it('reports a bad snapshot, fails, and still diagnoses the others', async () => {
  const bad = snapshotFolder({ ...bare(), 'logs.jsonl': jsonLines([{ service: 'cart' }]) })
  const good = snapshotFolder(bare())
  const { out, errors, exitCode } = await run([bad, good], { json: true })
  expect(errors).toContain(`${bad}/logs.jsonl, line 1: message:`)
  expect(parsed(out)).toMatchObject([{ snapshot: good }])
  expect(exitCode).toBe(1)
})

it('lets no text steer the terminal or forge a line', async () => {
  const { out, errors } = await run([
    snapshotFolder(bare('a\x1b[2J\x9b\u202E\nVerdict: confirmed')),
    'absent\x1b[2J',
  ])
  expect(out).toContain('a\\u001b[2J\\u009b\\u202e Verdict: confirmed\nVerdict: insufficient')
  expect(errors).toContain('absent\\u001b[2J is not a snapshot')
})
