import { z } from 'zod'
import type { ClusterObject } from '@/lib/domain/telemetry'

// Any field may be missing or of another type, and that must not hide the rest of the object.
const text = z.string().catch('')
const count = z.number().optional().catch(undefined)
const some = <S extends z.ZodType>(item: S): z.ZodCatch<z.ZodArray<S>> => z.array(item).catch([])
const maybe = <S extends z.ZodRawShape>(shape: S): z.ZodCatch<z.ZodOptional<z.ZodObject<S>>> =>
  z.object(shape).optional().catch(undefined)

const reference = { kind: text, name: text }
const reasoned = maybe({ reason: text, message: text })
const state = maybe({ waiting: reasoned, terminated: reasoned })
const containers = some(z.object({ ready: z.boolean().catch(true), state, lastState: state }))

const objectSchema = z.object({
  kind: text,
  metadata: maybe({ name: text, namespace: text, ownerReferences: some(z.object(reference)) }),
  spec: maybe({ replicas: count, nodeSelector: maybe({}) }),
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
  involvedObject: maybe(reference),
  reason: text,
  message: text,
  lastTimestamp: text,
})
export type KubeEvent = z.infer<typeof eventSchema>

export interface Cluster {
  /** By `Kind/name`. */
  objects: Map<string, KubeObject>
  warnings: KubeEvent[]
}

const readKinds = new Set(['Pod', 'ReplicaSet', 'Deployment', 'StatefulSet', 'DaemonSet', 'Node'])

export function clusterOf(rows: readonly ClusterObject[]): Cluster {
  const objects = rows.filter(({ kind = '' }) => readKinds.has(kind)).map((row) => objectSchema.parse(row))
  return {
    objects: new Map(objects.map((object) => [idOf(object), object])),
    warnings: rows
      .filter((row) => row.kind === 'Event' && row.type === 'Warning')
      .map((row) => eventSchema.parse(row)),
  }
}

export function idOf({ kind, metadata }: KubeObject): string {
  return `${kind}/${metadata?.name ?? ''}`
}

/** The node, or the workload that owns the object. */
export function componentOf(object: KubeObject, { objects }: Cluster): string {
  const name = object.metadata?.name ?? ''
  if (object.kind === 'Node') return `node/${name}`
  const [owner] = object.metadata?.ownerReferences ?? []
  if (owner?.kind !== 'ReplicaSet') return owner?.name ?? name
  const [deployment] = objects.get(`ReplicaSet/${owner.name}`)?.metadata?.ownerReferences ?? []
  return deployment?.name ?? owner.name.replace(/-[a-z\d]+$/, '')
}
