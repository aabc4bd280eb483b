import { parse } from 'yaml'
import type { Symptoms } from '@/lib/domain/incident'
import { parseOrRefuse } from '@/lib/domain/refusal'
import type { Scenario } from '@/lib/domain/scenario'
import { scenarioFileSchema, type ScenarioFile } from './scenario-file'
import type { World } from './world'

const WINDOW_MS = 15 * 60_000
const BASELINE_MS = 30 * 60_000
const HISTORY_MS = 2 * 3_600_000

export function parseScenario(name: string, yaml: string): Scenario {
  const file = parseOrRefuse(scenarioFileSchema, parse(yaml), `The scenario ${name}`)
  return {
    name,
    title: file.title,
    description: file.description,
    start: (nowMs) => ({ world: worldOf(file, nowMs), symptoms: symptomsOf(file, nowMs) }),
  }
}

function worldOf(
  { namespace, seed, withhold, services, changes, drifts }: ScenarioFile,
  nowMs: number,
): World {
  const dated = <E extends { secondsAgo: number }>(
    events: E[],
  ): (Omit<E, 'secondsAgo'> & { atMs: number })[] =>
    events
      .map(({ secondsAgo, ...event }) => ({ ...event, atMs: nowMs - secondsAgo * 1000 }))
      .sort((a, b) => a.atMs - b.atMs)
  const writes = dated(changes).map(({ liveAfterSeconds, ...change }) => ({
    ...change,
    liveAtMs: change.atMs + liveAfterSeconds * 1000,
    percent: 100,
    idempotencyKey: null,
  }))
  const bornAtMs = nowMs - HISTORY_MS
  return { namespace, seed, withhold, services, bornAtMs, writes, drifts: dated(drifts), builtIndexes: [] }
}

function symptomsOf({ namespace, reported }: ScenarioFile, nowMs: number): Symptoms {
  const { title, service, alerts, complaint } = reported
  const fromMs = nowMs - WINDOW_MS
  return {
    title,
    service,
    namespace,
    window: { fromMs, toMs: nowMs },
    baseline: { fromMs: fromMs - BASELINE_MS, toMs: fromMs - 1 },
    alerts: alerts.map(({ secondsAgo, ...alert }) => ({ ...alert, startsAtMs: nowMs - secondsAgo * 1000 })),
    complaint: complaint && { atMs: nowMs - complaint.secondsAgo * 1000, text: complaint.text },
  }
}
