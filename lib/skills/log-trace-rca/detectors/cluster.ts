import type { ExhibitOf } from '@/lib/domain/evidence'
import { groupBy } from '@/lib/domain/measure/group-by'
import { by } from '@/lib/domain/measure/order'
import type { Finding, Inquiry } from '../finding'
import { clusterOf, componentOf, idOf, type KubeEvent, type KubeObject } from './cluster-objects'

type Field = ExhibitOf<'cluster-object'>['fields'][number]

/** An object that is not as it should be, with what Kubernetes says about it. */
export interface ClusterFinding extends Finding {
  object: KubeObject
  fields: Field[]
}

const SHOWN_FIELDS = 8

/** Events count only for an object that is still in trouble: a healthy cluster is full of old warnings. */
export async function detectClusterFaults({ incident, read }: Inquiry): Promise<ClusterFinding[]> {
  const reading = await read('cluster', { namespace: incident.namespace })
  const cluster = clusterOf(reading.rows)
  const recent = cluster.warnings
    .filter(({ lastTimestamp }) => !(Date.parse(lastTimestamp) < incident.window.fromMs))
    .sort(by(({ reason, message }) => reason + message))
  const warnings = groupBy(recent, ({ involvedObject }) => `${involvedObject?.kind}/${involvedObject?.name}`)

  return [...cluster.objects].flatMap(([id, object]): ClusterFinding[] => {
    const trouble = troubleOf(object, warnings.get(id) ?? [])
    if (!trouble) return []
    const { source, state, fields } = trouble
    const about = { component: componentOf(object, cluster), source }
    return [
      {
        ...about,
        key: id,
        strength: 1,
        reading,
        observe: () => ({
          ...about,
          period: incident.window,
          summary: `${idOf(object)} ${state}`,
          exhibit: { kind: 'cluster-object', object: id, fields: fields.slice(0, SHOWN_FIELDS) },
        }),
        object,
        fields,
      },
    ]
  })
}

interface Trouble {
  source: 'cluster-spec' | 'cluster-status'
  state: string
  fields: Field[]
}

function troubleOf(object: KubeObject, warnings: KubeEvent[]): Trouble | null {
  const { kind, spec, status } = object
  if (spec?.replicas === 0 && kind !== 'ReplicaSet') {
    return {
      source: 'cluster-spec',
      state: 'is scaled to zero',
      fields: [{ path: 'spec.replicas', value: '0' }],
    }
  }
  const state = stateOf(object, warnings)
  if (!state) return null
  const containers = [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])]
  const said = [
    ...containers.flatMap(({ state, lastState }) => [
      field('state.waiting', state?.waiting),
      field('state.terminated', state?.terminated),
      field('lastState.terminated', lastState?.terminated),
    ]),
    ...unmet(object).map((condition) => field(`conditions.${condition.type}`, condition)),
    ...warnings.map((event) => field('event', event)),
  ]
  const fields = said.filter(({ value }) => value !== '')
  return {
    source: 'cluster-status',
    state: fields[0] ? `${state} (${fields[0].value.split(':')[0]})` : state,
    fields,
  }
}

function stateOf(object: KubeObject, warnings: KubeEvent[]): string | null {
  const { kind, spec, status } = object
  if (kind === 'Node') return unmet(object).length > 0 ? 'is not ready' : null
  if (kind !== 'Pod') {
    const short = (status?.replicas ?? 0) < (spec?.replicas ?? 1)
    return short && warnings.some(({ reason }) => reason === 'FailedCreate') ? 'cannot create its pods' : null
  }
  if (status?.phase === 'Succeeded') return null
  if (status?.phase === 'Pending') return 'is pending'
  const containers = status?.containerStatuses ?? []
  if (unmet(object).length > 0 || containers.some(({ ready }) => !ready)) return 'is not ready'
  const restarted = containers.some(({ lastState }) => lastState?.terminated)
  return restarted && warnings.length > 0 ? 'has restarted' : null
}

function unmet({ status }: KubeObject): { type: string; reason: string; message: string }[] {
  return (status?.conditions ?? []).filter(
    (condition) => ['Ready', 'PodScheduled'].includes(condition.type) && condition.status !== 'True',
  )
}

function field(path: string, said: { reason: string; message: string } | undefined): Field {
  return { path, value: [said?.reason, said?.message].filter(Boolean).join(': ') }
}
