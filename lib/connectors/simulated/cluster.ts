import type { ClusterObject } from '@/lib/domain/telemetry'
import { modelOf, type Condition } from './model'
import { podName } from './pod-name'
import type { World } from './world'

const NODES = ['worker-1', 'worker-2', 'worker-3']
const PORT = 8080
const ready = [{ type: 'Ready', status: 'True' }]

/** The model has no fault that Kubernetes would see, so every object is healthy. */
export function clusterOf(world: World, nowMs: number): ClusterObject[] {
  const nodes = NODES.map((name) => ({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name },
    status: { conditions: ready, allocatable: { cpu: '16', memory: '64Gi', pods: '110' } },
  }))
  return [...nodes, ...modelOf(world)(nowMs).flatMap((condition) => workloadOf(condition, world.namespace))]
}

function workloadOf(condition: Condition, namespace: string): ClusterObject[] {
  const { service, release, replicas } = condition
  const { name } = service
  const labels = { app: name }
  const metadata = { name, namespace, labels }
  const containers = [
    {
      name,
      image: `${namespace}/${name}:${release}`,
      ports: [{ containerPort: PORT, protocol: 'TCP' }],
      resources: { limits: { cpu: '1', memory: `${service.memoryMib * 2}Mi` } },
    },
  ]
  const pods = Array.from({ length: replicas }, (_, replica) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { ...metadata, name: podName(condition, replica) },
    spec: { nodeName: NODES[replica % NODES.length], containers },
    status: {
      phase: 'Running',
      conditions: ready,
      containerStatuses: [{ name, ready: true, restartCount: 0, state: { running: {} } }],
    },
  }))
  return [
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: {
        replicas,
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers } },
      },
      status: { replicas, readyReplicas: replicas, availableReplicas: replicas, updatedReplicas: replicas },
    },
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata,
      spec: { selector: labels, ports: [{ port: PORT, targetPort: PORT, protocol: 'TCP' }] },
    },
    ...pods,
  ]
}
