import type { Incident } from '@/lib/domain/incident'
import { callGraph, type CallGraph } from '@/lib/domain/measure/call-graph'
import { distinct } from '@/lib/domain/measure/order'
import type { Signal } from '@/lib/domain/telemetry'
import type { Findings } from './detectors'
import type { MetricFinding } from './detectors/metrics'
import { strongestFirst, type Finding } from './finding'
import type { Params } from './params'

/** All that was found about one component. */
export type Dossier = Findings & { component: string }

/** What the cause rules and the ranker work from. */
export interface Scene {
  incident: Incident
  params: Params
  graph: CallGraph
  findings: Findings
  /** Of each component that has a finding, by name. */
  dossiers: Dossier[]
  dossierOf(component: string): Dossier
}

export function sceneOf(incident: Incident, params: Params, findings: Findings): Scene {
  const indexes = Object.entries<Finding[]>(findings).map(
    ([detector, found]) => [detector, Map.groupBy(found, ({ component }) => component)] as const,
  )
  const dossierOf = (component: string): Dossier => {
    const found = indexes.map(([detector, index]) => [detector, index.get(component) ?? []])
    return { ...(Object.fromEntries(found) as Findings), component }
  }
  const dossiers = distinct(indexes.flatMap(([, index]) => [...index.keys()])).map(dossierOf)
  return { incident, params, graph: callGraph(incident.dependencies), findings, dossiers, dossierOf }
}

export function shiftsIn({ metrics }: Dossier, ...signals: Signal[]): MetricFinding[] {
  return metrics.filter(({ series }) => signals.includes(series.signal))
}

/** Signs that the component's requests fail. */
export function failuresOf(dossier: Dossier): Finding[] {
  return [
    ...shiftsIn(dossier, 'errors', 'availability'),
    ...dossier.spans.filter(({ kind }) => kind === 'errors'),
  ]
}

/** Signs that the component is slow. */
export function slownessOf(dossier: Dossier): Finding[] {
  return [...shiftsIn(dossier, 'latency'), ...dossier.spans.filter(({ kind }) => kind === 'work')]
}

/** Signs that the component serves badly, whoever is to blame. Strongest first. */
export function harmTo(dossier: Dossier): Finding[] {
  return [...failuresOf(dossier), ...slownessOf(dossier), ...dossier.logs].sort(strongestFirst)
}

/** Those that began when the given finding did. Two things that went wrong at different times bear out nothing. */
export function alongWith<F extends Finding>(finding: Finding, others: F[], { params }: Scene): F[] {
  return others.filter(
    ({ onsetMs }) => Math.abs((onsetMs ?? NaN) - (finding.onsetMs ?? NaN)) <= params.ranking.sameOnsetMs,
  )
}
