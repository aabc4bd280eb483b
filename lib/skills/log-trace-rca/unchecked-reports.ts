import type { Candidate } from '@/lib/domain/diagnosis'
import { by } from '@/lib/domain/measure/order'
import type { Scene } from './scene'

/**
 * Where to look when the data shows nothing: what was reported and could not be measured, deepest first.
 * A report is no evidence, so these have none, and no confidence.
 */
export function uncheckedReports({ incident, graph, params }: Scene): Candidate[] {
  const measured = new Set(
    incident.vitals.flatMap(({ service, baselineSamples }) => (baselineSamples ? service : [])),
  )
  const depth = (component: string): number =>
    component.startsWith('node/') ? Infinity : graph.dependentsOf(component).size
  return incident.affected
    .map(({ service }) => service)
    .filter((service) => !measured.has(service))
    .sort(by((service) => -depth(service), String))
    .slice(0, params.ranking.maxCandidates)
    .map((component) => ({
      component,
      cause: 'unknown',
      confidence: 0,
      summary: `Trouble was reported in ${component}, and there is no data to check that against.`,
      evidence: [],
      victims: [],
    }))
}
