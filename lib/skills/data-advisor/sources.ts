import type { ToolName } from '@/lib/domain/tools'

interface SourceAdvice {
  /** What cannot be checked without it. */
  hypothesis: string
  /** What it has to hold. */
  data: string
  /** Its file in a snapshot. */
  file: string
}

export const sources: Partial<Record<ToolName, SourceAdvice>> = {
  metrics: {
    hypothesis: 'A resource such as CPU, memory or a connection pool ran short, or traffic surged',
    data: 'latency, error, traffic, CPU, memory and pool metrics for each service',
    file: 'metrics.jsonl',
  },
  logs: {
    hypothesis: 'A service reports the cause in its errors, such as an exception or an exhausted pool',
    data: 'application logs at warning level and above, with their times',
    file: 'logs.jsonl',
  },
  spans: {
    hypothesis: 'The delay or the errors start in one step of a request, or between two services',
    data: 'traces whose spans have parent ids, durations and statuses',
    file: 'spans.jsonl',
  },
  changes: {
    hypothesis: 'A release, a setting or a flag brought the fault',
    data: 'releases and changes of config, flags and scale, each with its old and new value',
    file: 'changes.jsonl',
  },
  'slow-queries': {
    hypothesis: 'An SQL statement turned slow, or waits for a lock',
    data: 'statement timings with the rows examined, as in pg_stat_statements or a slow query log',
    file: 'slow-queries.jsonl',
  },
  cluster: {
    hypothesis: 'If this runs on Kubernetes, a pod cannot be scheduled, started or kept running',
    data: 'the pods, workloads, nodes and Events of the namespace',
    file: 'kubernetes.jsonl',
  },
  topology: {
    hypothesis: 'A service in trouble is only the victim of one that it calls',
    data: 'the list of which service calls which',
    file: 'dependencies.jsonl',
  },
}
