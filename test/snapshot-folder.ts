import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { onTestFinished } from 'vitest'
import { demoWorld } from './demo-world'

export function jsonLines(rows: readonly unknown[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('')
}

/** A folder with these files, removed when the test ends. */
export function snapshotFolder(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'opspilot-snapshot-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(folder, name), content)
  return folder
}

/** The files of a snapshot that holds all of a demo's telemetry. */
export async function recordedDemo(name: string): Promise<Record<string, string>> {
  const { symptoms, context } = await demoWorld(name)
  const { title, service, namespace, window, baseline } = symptoms
  const iso = (ms: number): string => new Date(ms).toISOString()
  const stretch = ({ fromMs, toMs }: typeof window): object => ({ from: iso(fromMs), to: iso(toMs) })
  const period = { fromMs: baseline.fromMs, toMs: window.toMs }
  const readings = {
    metrics: await context.tools.read('metrics', { period }),
    logs: await context.tools.read('logs', { period }),
    spans: await context.tools.read('spans', { period }),
    changes: await context.tools.read('changes', { period }),
    'slow-queries': await context.tools.read('slow-queries', { period }),
    kubernetes: await context.tools.read('cluster', {}),
    dependencies: await context.tools.read('topology', {}),
  }
  const inFile = ({ atMs, startMs, ...row }: Record<string, unknown>): object => ({
    ...row,
    time: typeof atMs === 'number' ? iso(atMs) : undefined,
    start: typeof startMs === 'number' ? iso(startMs) : undefined,
  })
  const incident = { title, service, namespace, window: stretch(window), baseline: stretch(baseline) }
  const files: Record<string, string> = { 'incident.json': JSON.stringify(incident) }
  for (const [file, { status, rows }] of Object.entries(readings)) {
    if (status !== 'error') files[`${file}.jsonl`] = jsonLines(rows.map(inFile))
  }
  return files
}
