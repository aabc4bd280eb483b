import type { ExhibitOf } from '@/lib/domain/evidence'
import { by } from '@/lib/domain/measure/order'
import type { Finding, Inquiry } from '../finding'
import { clusterOf, idOf, type Cluster, type KubeEvent, type KubeObject } from './cluster-objects'

type Field = ExhibitOf<'cluster-object'>['fields'][number]

/** An object that is not as it should be, with what Kubernetes says about it. */
export interface ClusterFinding extends Finding {
  object: KubeObject
  fields: Field[]
}

interface Trouble {
  source: 'cluster-spec' | 'cluster-status'
  state: string
  fields: Field[]
}

const SHOWN_FIELDS = 8

export async function detectClusterFaults({ incident, read }: Inquiry): Promise<ClusterFinding[]> {
  const reading = await read('cluster', { namespace: incident.namespace })
  const cluster = clusterOf(reading.rows)
  return cluster.objects.flatMap((object): ClusterFinding[] => {
    const warnings = cluster
      .warningsAbout(object)
      .filter(({ lastTimestamp }) => !(Date.parse(lastTimestamp) < incident.window.fromMs))
      .sort(by(({ reason, message }) => reason + message))
    const trouble = declaredTrouble(object, cluster) ?? observedTrouble(object, warnings)
    if (!trouble || isOnFailedNode(object, cluster)) return []
    const { source, state, fields } = trouble
    const about = { component: cluster.componentOf(object), source }
    const name = `${object.kind}/${object.metadata?.name}`
    return [
      {
        ...about,
        key: idOf(object),
        strength: 1,
        reading,
        observe: () => ({
          ...about,
          period: incident.window,
          summary: `${name} ${state}`,
          exhibit: { kind: 'cluster-object', object: name, fields: fields.slice(0, SHOWN_FIELDS) },
        }),
        object,
        fields,
      },
    ]
  })
}

function declaredTrouble(object: KubeObject, cluster: Cluster): Trouble | null {
  const declares = (state: string, path: string, value: unknown): Trouble => ({
    source: 'cluster-spec',
    state,
    fields: [{ path, value: JSON.stringify(value) }],
  })
  const { kind, spec } = object
  if (spec?.replicas === 0 && kind !== 'ReplicaSet') return declares('is scaled to zero', 'spec.replicas', 0)
  if (kind !== 'Service' || !spec?.selector) return null
  const wanted = Object.entries(spec.selector)
  const labelsOfPods = cluster.podsOf(cluster.componentOf(object)).map(({ metadata }) => metadata?.labels)
  const missesAll = labelsOfPods.every(
    (labels) => labels && wanted.some(([key, value]) => labels[key] !== value),
  )
  return labelsOfPods.length > 0 && missesAll
    ? declares('selects none of the pods of its workload', 'spec.selector', spec.selector)
    : null
}

/** Events count only for an object that is still in trouble: a healthy cluster is full of old warnings. */
function observedTrouble(object: KubeObject, warnings: KubeEvent[]): Trouble | null {
  const state = stateOf(object, warnings)
  if (!state) return null
  const { initContainerStatuses = [], containerStatuses = [] } = object.status ?? {}
  const fields = [
    ...[...initContainerStatuses, ...containerStatuses].flatMap(({ state, lastState }) => [
      field('state.waiting', state?.waiting),
      field('state.terminated', state?.terminated),
      field('lastState.terminated', lastState?.terminated),
    ]),
    ...unmet(object).map((condition) => field(`conditions.${condition.type}`, condition)),
    ...warnings.map((event) => field('event', event)),
  ].filter(({ value }) => value !== '')
  const reason = fields[0]?.value.match(/^\w+(?=:|$)/)?.[0]
  return { source: 'cluster-status', state: reason ? `${state} (${reason})` : state, fields }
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

/** Whatever ails such a pod is the node's fault. */
function isOnFailedNode({ spec }: KubeObject, cluster: Cluster): boolean {
  const node = spec?.nodeName ? cluster.find('Node', spec.nodeName) : undefined
  return node !== undefined && unmet(node).length > 0
}

function unmet({ status }: KubeObject): { type: string; reason: string; message: string }[] {
  return (status?.conditions ?? []).filter(
    (condition) => ['Ready', 'PodScheduled'].includes(condition.type) && condition.status !== 'True',
  )
}

function field(path: string, said: { reason: string; message: string } | undefined): Field {
  return { path, value: [said?.reason, said?.message].filter(Boolean).join(': ') }
}
