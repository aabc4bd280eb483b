import { allows } from '@/lib/connectors/filters'
import type { MetricSeries, Point, Signal } from '@/lib/domain/telemetry'
import type { ToolInput } from '@/lib/domain/tools'
import { averaged, modelOf, type Condition } from './model'
import { diceStream, jitter, rounded } from './noise'
import { usageOf, type Queue } from './queue'
import { stepSecondsFor, ticksIn } from './ticks'
import type { World } from './world'

const MAX_POINTS = 600
const P95_OVER_MEAN = 1.4

interface Gauge {
  name: string
  signal: Signal
  unit?: string
  /** `noise(spread)` is a factor around 1. */
  read(condition: Condition, noise: (spread: number) => number): number
}

const serviceGauges: Gauge[] = [
  {
    name: 'http_request_duration_p95',
    signal: 'latency',
    unit: 'ms',
    read: ({ meanMs }, noise) => meanMs * P95_OVER_MEAN * noise(0.08),
  },
  {
    name: 'http_error_ratio',
    signal: 'errors',
    unit: 'ratio',
    // A rare event is counted less steadily than a common one.
    read: ({ errorRatio }, noise) =>
      Math.min(errorRatio * noise(Math.min(0.02 / Math.sqrt(errorRatio), 0.4)), 1),
  },
  {
    name: 'http_requests_per_second',
    signal: 'traffic',
    unit: 'req/s',
    read: ({ requestsPerSecond }, noise) => requestsPerSecond * noise(0.06),
  },
  {
    name: 'cpu_usage_ratio',
    signal: 'cpu',
    unit: 'ratio',
    read: ({ cpu }, noise) => Math.min(usageOf(cpu) * noise(cpu.rejected > 0 ? 0.02 : 0.1), 1),
  },
  {
    name: 'memory_working_set',
    signal: 'memory',
    unit: 'MiB',
    read: ({ service }, noise) => service.memoryMib * noise(0.03),
  },
]

function ofPool({ cohorts }: Condition, measure: (pool: Queue) => number): number {
  return averaged(cohorts, ({ pool }) => (pool ? measure(pool) : 0))
}

/** A pool that turns requests away is full at every sample. */
function steadied(pool: Queue, factor: number): Queue {
  return pool.rejected > 0 ? pool : { ...pool, busy: Math.min(pool.busy * factor, pool.servers) }
}

const poolGauges: Gauge[] = [
  {
    name: 'db_pool_usage_ratio',
    signal: 'saturation',
    unit: 'ratio',
    read: (condition, noise) => ofPool(condition, (pool) => usageOf(steadied(pool, noise(0.15)))),
  },
  {
    name: 'db_pool_connections_active',
    signal: 'saturation',
    read: (condition, noise) => ofPool(condition, (pool) => steadied(pool, noise(0.15)).busy),
  },
  {
    name: 'db_pool_connections_pending',
    signal: 'saturation',
    read: ({ cohorts }, noise) => Math.round(averaged(cohorts, ({ waiting }) => waiting) * noise(0.04)),
  },
  {
    name: 'db_pool_connections_max',
    signal: 'other',
    read: (condition) => ofPool(condition, (pool) => pool.servers),
  },
]

export function metricsOf(world: World, { period, services, names }: ToolInput<'metrics'>): MetricSeries[] {
  const model = modelOf(world)
  const samples = ticksIn(period, stepSecondsFor(period, MAX_POINTS)).map((second) => ({
    second,
    conditions: model(second * 1000),
  }))
  return world.services.flatMap((service, place) => {
    if (!allows(services, service.name)) return []
    const gauges = service.database ? [...serviceGauges, ...poolGauges] : serviceGauges
    return gauges
      .filter((gauge) => allows(names, gauge.name))
      .map(({ read, ...labels }) => {
        // Gauges of one signal share their noise, so that they agree with each other.
        const diceAt = diceStream(world.seed, `${service.name} ${labels.signal}`)
        const points = samples.map(({ second, conditions }): Point => {
          const value = read(conditions[place] as Condition, (spread) => jitter(diceAt(second), spread))
          return [second, rounded(value, labels.unit === 'ratio' ? 5 : 1)]
        })
        return { service: service.name, ...labels, points }
      })
  })
}
