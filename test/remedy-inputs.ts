import type { Candidate, Diagnosis } from '@/lib/domain/diagnosis'
import type { Incident, Vital } from '@/lib/domain/incident'
import type { Criterion, PlannedAction } from '@/lib/domain/plan'

export const NOW_MS = Date.UTC(2026, 0, 15, 12)
export const minutesAgo = (minutes: number) => NOW_MS - minutes * 60_000

export function vital(service: string, signal: Vital['signal'], overrides: Partial<Vital> = {}): Vital {
  const levels = {
    errors: { unit: 'ratio', baseline: 0.002, spread: 0.0005, current: 0.3, onsetMs: minutesAgo(9) },
    latency: { unit: 'ms', baseline: 100, spread: 5, current: 900, onsetMs: minutesAgo(9) },
  }[signal as string] ?? { baseline: 50, spread: 2, current: 50, onsetMs: null }
  return { service, name: signal, signal, baselineSamples: 60, ...levels, ...overrides }
}

export const vitalsOf = (service: string) =>
  (['errors', 'latency', 'traffic'] as const).map((signal) => vital(service, signal))

/** `edge` calls `web`, which calls `api`, which calls `store`. */
export function anIncident(overrides: Partial<Incident> = {}): Incident {
  return {
    title: 'Requests fail',
    baseline: { fromMs: minutesAgo(75), toMs: minutesAgo(15) },
    window: { fromMs: minutesAgo(15), toMs: NOW_MS },
    alerts: [],
    severity: 'critical',
    timeline: [],
    affected: [],
    facts: [],
    vitals: ['api', 'web', 'edge', 'store'].flatMap(vitalsOf),
    dependencies: [
      { caller: 'edge', callee: 'web' },
      { caller: 'web', callee: 'api' },
      { caller: 'api', callee: 'store' },
    ],
    gaps: [],
    ...overrides,
  }
}

export const aChange = {
  atMs: minutesAgo(10),
  service: 'api',
  kind: 'config',
  key: 'limit',
  from: 'good',
  to: 'bad',
  evidenceId: 'e1',
} as const

export function aCandidate(overrides: Partial<Candidate> = {}): Candidate {
  return {
    component: 'api',
    cause: 'bad_config',
    confidence: 0.9,
    summary: 'A setting broke api.',
    evidence: [{ id: 'e1', source: 'changes', summary: 'limit changed', role: 'proof' }],
    onsetMs: minutesAgo(9),
    victims: [],
    change: aChange,
    ...overrides,
  }
}

export function aDiagnosis(overrides: Partial<Diagnosis> = {}): Diagnosis {
  const candidates = overrides.candidates ?? [aCandidate()]
  const changes = candidates.flatMap(({ change }) => change ?? [])
  const rest = { verdictReason: '', ruledOut: [], missingEvidence: [], gaps: [] }
  return { verdict: 'confirmed', candidates, changes, ...rest, ...overrides }
}

export function aCriterion(service: string, signal: 'errors' | 'traffic'): Criterion {
  const subject = { service, signal, label: `${signal} of ${service}` }
  const measure = { kind: 'metric', name: signal } as const
  return signal === 'errors'
    ? { ...subject, measure, unit: 'ratio', bound: 'at_most', limit: 0.012, baseline: 0.002, observed: 0.3 }
    : { ...subject, measure, bound: 'at_least', limit: 25, baseline: 50, observed: 50 }
}

/** A rollback that may run unattended. */
export function anAction(overrides: Partial<PlannedAction> = {}): PlannedAction {
  return {
    operation: { type: 'rollback_config', service: 'api', key: 'limit', from: 'bad', to: 'good' },
    candidateRank: 0,
    rationale: 'The change broke api.',
    evidenceIds: [],
    expectedVersion: '1',
    knownGood: true,
    steps: [100],
    reach: ['api', 'web'],
    undo: 'Set it again.',
    criteria: ['api', 'web'].flatMap((service) => [
      aCriterion(service, 'errors'),
      aCriterion(service, 'traffic'),
    ]),
    ruling: { risk: 'L1', route: 'unattended', reasons: [] },
    ...overrides,
  }
}

export const aCanary = () =>
  anAction({
    operation: { type: 'set_config', service: 'api', key: 'limit', from: 'bad', to: 'good' },
    knownGood: false,
    steps: [10, 50, 100],
    ruling: { risk: 'L2', route: 'approval', reasons: [] },
  })

export const anIndex = () =>
  anAction({
    operation: {
      type: 'create_index',
      service: 'api',
      database: 'd',
      table: 't',
      ddl: 'CREATE',
      undoDdl: 'DROP',
    },
    expectedVersion: null,
    knownGood: false,
    undo: 'DROP',
    ruling: { risk: 'L3', route: 'manual', reasons: [] },
  })
