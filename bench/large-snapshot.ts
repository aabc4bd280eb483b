import { mkdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'

const SERVICES = 30
const START_MS = Date.UTC(2026, 0, 1)
const LENGTH_MS = 3_600_000

/** Writes an hour of `rows` log lines and as many spans, in which one service fails for the last quarter. */
export function writeSnapshot(folder: string, rows: number): void {
  const time = (share: number): string => new Date(START_MS + share * LENGTH_MS).toISOString()
  const write = (name: string, row: (n: number, service: string, failing: boolean) => unknown): void => {
    const lines = Array.from({ length: rows }, (_, n) =>
      JSON.stringify(row(n, `service-${n % SERVICES}`, n % SERVICES === 0 && n > 0.75 * rows)),
    )
    writeFileSync(path.join(folder, name), lines.join('\n'))
  }
  mkdirSync(folder)
  const incident = { title: 'Errors', window: { from: time(0.7), to: time(1) } }
  writeFileSync(path.join(folder, 'incident.json'), JSON.stringify(incident))
  write('logs.jsonl', (n, service, failing) => ({
    time: time(n / rows),
    service,
    level: failing ? 'error' : 'info',
    message: failing ? `TypeError: order ${n} has no total` : `GET /orders/${n} took ${n % 97} ms`,
  }))
  write('spans.jsonl', (n, service, failing) => ({
    traceId: `trace-${n}`,
    spanId: `span-${n}`,
    service,
    name: 'GET /orders',
    start: time(n / rows),
    durationMs: 20 + (n % 7),
    status: failing ? 'error' : 'ok',
  }))
}
