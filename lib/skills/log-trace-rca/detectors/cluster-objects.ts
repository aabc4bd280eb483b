import { z } from 'zod'
import type { ClusterObject } from '@/lib/domain/telemetry'

// Any field may be missing or of another type, and that must not hide the rest of the object.
const text = z.string().catch('')
const count = z.number().optional().catch(undefined)
const labels = z.record(z.string(), z.string()).optional().catch(undefined)
const some = <S extends z.ZodType>(item: S): z.ZodCatch<z.ZodArray<S>> => z.array(item).catch([])
const maybe = <S extends z.ZodRawShape>(shape: S): z.ZodCatch<z.ZodOptional<z.ZodObject<S>>> =>
  z.object(shape).optional().catch(undefined)

const reference = { kind: text, name: text }
const reasoned = maybe({ reason: text, message: text })
const state = maybe({ waiting: reasoned, terminated: reasoned })
const containers = some(z.object({ ready: z.boolean().catch(true), state, lastState: state }))

const objectSchema = z.object({
  kind: text,
  metadata: maybe({ name: text, namespace: text, labels, ownerReferences: some(z.object(reference)) }),
  spec: maybe({ replicas: count, nodeName: text, nodeSelector: labels, selector: labels }),
  status: maybe({
    phase: text,
    replicas: count,
    conditions: some(z.object({ type: text, status: text, reason: text, message: text })),
    containerStatuses: containers,
    initContainerStatuses: containers,
  }),
})
export type KubeObject = z.infer<typeof objectSchema>

const eventSchema = z.object({
  metadata: maybe({ namespace: text }),
  involvedObject: maybe(reference),
  reason: text,
  message: text,
  lastTimestamp: text,
})
export type KubeEvent = z.infer<typeof eventSchema>

export interface Cluster {
  objects: KubeObject[]
  find(kind: string, name: string, namespace?: string): KubeObject | undefined
  warningsAbout(object: KubeObject): KubeEvent[]
  /** The node, or the workload that owns the object. */
  componentOf(object: KubeObject): string
  podsOf(component: string): KubeObject[]
}

const readKinds = new Set(['Pod', 'ReplicaSet', 'Deployment', 'StatefulSet', 'DaemonSet', 'Service', 'Node'])

export function clusterOf(rows: readonly ClusterObject[]): Cluster {
  const objects = rows.filter(({ kind = '' }) => readKinds.has(kind)).map((row) => objectSchema.parse(row))
  const byId = new Map(objects.map((object) => [idOf(object), object]))
  const find: Cluster['find'] = (kind, name, namespace) => byId.get(id(kind, name, namespace))
  const warnings = Map.groupBy(
    rows.filter((row) => row.kind === 'Event' && row.type === 'Warning').map((row) => eventSchema.parse(row)),
    ({ involvedObject, metadata }) => id(involvedObject?.kind, involvedObject?.name, metadata?.namespace),
  )

  function componentOf({ kind, metadata }: KubeObject): string {
    const name = metadata?.name ?? ''
    if (kind === 'Node') return `node/${name}`
    const [owner] = metadata?.ownerReferences ?? []
    if (owner?.kind !== 'ReplicaSet') return owner?.name ?? name
    const [deployment] = find(owner.kind, owner.name, metadata?.namespace)?.metadata?.ownerReferences ?? []
    return deployment?.name ?? owner.name.replace(/-[a-z\d]+$/, '')
  }
  const pods = Map.groupBy(
    objects.filter(({ kind }) => kind === 'Pod'),
    componentOf,
  )
  return {
    objects,
    find,
    warningsAbout: (object) => warnings.get(idOf(object)) ?? [],
    componentOf,
    podsOf: (component) => pods.get(component) ?? [],
  }
}

export function idOf({ kind, metadata }: KubeObject): string {
  return id(kind, metadata?.name, metadata?.namespace)
}

function id(kind = '', name = '', namespace = ''): string {
  // An Event about a node is filed in a namespace, though the node is in none.
  return `${kind === 'Node' ? '' : namespace}/${kind}/${name}`
}
