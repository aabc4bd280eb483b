import { causeTitles, type Cause } from '@/lib/domain/causes'
import type { ClusterFinding } from '../detectors/cluster'
import type { Scene } from '../scene'
import { concerning, type Suspicion } from '../suspicion'

/** What Kubernetes says in statuses and Events. The first that fits wins. */
const signs: [Cause, RegExp][] = [
  ['missing_service_account', /serviceaccount ".*" not found/],
  ['quota_cpu', /exceeded quota.*requested: \S*cpu/],
  ['quota_memory', /exceeded quota.*requested: \S*memory/],
  ['quota_pods', /exceeded quota.*requested: \S*pods/],
  ['missing_secret', /secret ".*" not found/],
  ['oom_killed', /OOM-?killed/i],
  ['image_pull_secret_missing', /Failed to pull image.*(?:unauthorized|authorize|authentication required)/i],
  ['image_registry_unreachable', /Failed to pull image.*(?:no such host|i\/o timeout|connection refused)/],
  ['image_not_found', /ErrImagePull|ImagePullBackOff|InvalidImageName/],
  // The scheduler gives each node's first objection, so the objection made last is the one that left no node.
  ['pod_anti_affinity', /didn't match pod anti-affinity/],
  ['insufficient_cpu', /Insufficient cpu/],
  ['insufficient_memory', /Insufficient memory/],
  ['untolerated_taint', /untolerated taint \{(?!node(?:-role)?\.kubernetes\.io\/)/],
  ['node_affinity', /didn't match Pod's node affinity/],
  ['node_cordoned', /were unschedulable/],
  ['kubelet_down', /Kubelet stopped posting node status/],
  ['container_runtime_down', /container runtime is down/],
  ['liveness_probe_protocol', /Liveness probe failed.*(?:malformed HTTP|HTTP response to HTTPS)/],
  ['liveness_probe_port', /Liveness probe failed.*(?:connection refused|failed to connect)/],
  ['readiness_probe_protocol', /Readiness probe failed.*(?:malformed HTTP|HTTP response to HTTPS)/],
  ['readiness_probe_port', /Readiness probe failed.*(?:connection refused|failed to connect)/],
]

export function clusterCauses({ findings }: Scene): Suspicion[] {
  return findings.cluster.map((finding) => {
    const cause = causeOf(finding)
    const namespace = finding.object.metadata?.namespace
    const component = cause.startsWith('quota_') && namespace ? `namespace/${namespace}` : finding.component
    return {
      component,
      cause,
      summary: `${causeTitles[cause]}: ${finding.observe().summary}.`,
      proof: [concerning(component, finding)],
      // A probe also fails when the process has died for a reason of its own.
      vague: cause === 'unknown' || cause.includes('_probe_'),
    }
  })
}

function causeOf({ object, fields }: ClusterFinding): Cause {
  if (object.kind === 'Service') return 'service_selector_mismatch'
  if (object.spec?.replicas === 0) return 'zero_replicas'
  const [cause = 'unknown'] = signs.find(([, sign]) => fields.some(({ value }) => sign.test(value))) ?? []
  return cause === 'node_affinity' && object.spec?.nodeSelector ? 'node_selector' : cause
}
