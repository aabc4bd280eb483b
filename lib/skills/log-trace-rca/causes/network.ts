import type { SpanFinding } from '../detectors/spans'
import type { Scene } from '../scene'
import { concerning, type Suspicion } from '../suspicion'

/** Of the two ends of a slow call, the suspect is the one that more slow calls have in common. */
export function networkCauses({ findings }: Scene): Suspicion[] {
  const slow = findings.spans.filter(({ kind }) => kind === 'transit')
  const ends = Map.groupBy(
    slow.flatMap(({ subject, component }) => [subject, component]),
    (service) => service,
  )
  const count = (service: string): number => ends.get(service)?.length ?? 0
  const suspectOf = ({ subject: caller, component: callee }: SpanFinding): string =>
    count(caller) > count(callee) ? caller : callee
  return [...Map.groupBy(slow, suspectOf)].map(([component, calls]) => ({
    component,
    cause: 'network_delay',
    summary: `Calls to or from ${component} lose time on the way.`,
    proof: calls.map((call) => concerning(component, call)),
  }))
}
