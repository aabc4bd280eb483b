import type { Target } from '@/lib/domain/actions'
import { queueFor, type Queue } from './queue'
import { settingAfter, writesTo, type Setting } from './settings'
import { statementCosts, type StatementCost } from './statement-cost'
import type { Failure, Service, World, Write } from './world'

export const CPU_QUEUE_TIMEOUT_MS = 900
const WORKER_THREADS = 200
const everydayFailure: Failure = { share: 0.002, error: 'java.io.IOException: Connection reset by peer' }

/** The requests that see one set of config values. A service has more than one only during a canary. */
export interface Cohort {
  share: number
  /** Of one replica. */
  pool: Queue | null
  waiting: number
  /** The share of requests that the cache does not answer. */
  missRate: number
}

/** How a service fares, before noise. */
export interface Condition {
  service: Service
  release: string
  replicas: number
  requestsPerSecond: number
  cpu: Queue
  statements: StatementCost[]
  cohorts: Cohort[]
  /** Failures that come from its own code. */
  failures: Failure[]
  callees: { share: number; condition: Condition }[]
  /** As its callers see it, callees included. */
  meanMs: number
  errorRatio: number
}

/** The condition of each service at a time, in the order of `world.services`. */
export type Model = (atMs: number) => Condition[]

export function modelOf(world: World): Model {
  // Conditions change only at these moments, so each stretch between two is worked out once.
  const moments = [
    ...world.writes.map((write) => write.liveAtMs),
    ...[...world.drifts, ...world.builtIndexes].map((event) => event.atMs),
  ].sort((a, b) => a - b)
  const stretches: Condition[][] = []
  return (atMs) =>
    (stretches[moments.findLastIndex((moment) => moment <= atMs) + 1] ??= conditionsAt(world, atMs))
}

export function averaged(cohorts: readonly Cohort[], measure: (cohort: Cohort) => number): number {
  return sum(cohorts.map((cohort) => cohort.share * measure(cohort)))
}

function conditionsAt(world: World, atMs: number): Condition[] {
  const arriving = new Map(world.services.map((service) => [service.name, service.requestsPerSecond]))
  const rateOf = (name: string): number => arriving.get(name) ?? 0
  for (const { name, calls } of world.services) {
    for (const call of calls) arriving.set(call.service, rateOf(call.service) + rateOf(name) * call.share)
  }
  return world.services.reduceRight<Condition[]>(
    (later, service) => [conditionOf(world, service, rateOf(service.name), later, atMs), ...later],
    [],
  )
}

function conditionOf(
  world: World,
  service: Service,
  requestsPerSecond: number,
  later: readonly Condition[],
  atMs: number,
): Condition {
  const { name, database, workMs } = service
  const live = world.writes.filter((write) => write.liveAtMs <= atMs)
  const setting = (target: Target): Setting => settingAfter(world, target, live)
  const values = (key: string): ValueShare[] => valueShares(setting({ kind: 'config', service: name, key }))
  const release = setting({ kind: 'release', service: name }).stable
  const replicas = Number(setting({ kind: 'replicas', service: name }).stable)

  const background = world.drifts.findLast(
    (drift) => drift.service === name && drift.atMs <= atMs && drift.backgroundCores !== undefined,
  )
  const cores = (requestsPerSecond * service.cpuMsPerRequest) / 1000 + (background?.backgroundCores ?? 0)
  const cpu = queueFor(cores, replicas, workMs, CPU_QUEUE_TIMEOUT_MS)

  const statements = database ? statementCosts(world, service, database, atMs) : []
  const databaseMs = sum(statements.map((cost) => cost.meanMs))
  const cohorts = cohortsOf(service, values, requestsPerSecond / Math.max(replicas, 1), workMs + databaseMs)
  const failures = [...releaseFailures(service, release, live), everydayFailure]
  const callees = service.calls.flatMap(({ service: callee, share }) =>
    later.filter((other) => other.service.name === callee).map((condition) => ({ share, condition })),
  )

  const meanMs =
    cpu.waitMs +
    workMs +
    averaged(cohorts, ({ missRate, pool }) => missRate * ((pool?.waitMs ?? 0) + databaseMs)) +
    sum(callees.map(({ share, condition }) => share * condition.meanMs))
  const cancelled = statements.map((cost) => cost.cancelled)
  const errorRatio = anyOf([
    cpu.rejected,
    averaged(cohorts, ({ missRate, pool }) => missRate * anyOf([pool?.rejected ?? 0, ...cancelled])),
    ...failures.map((failure) => failure.share),
    ...callees.map(({ share, condition }) => share * condition.errorRatio),
  ])
  return {
    service,
    release,
    replicas,
    requestsPerSecond,
    cpu,
    statements,
    cohorts,
    failures,
    callees,
    meanMs,
    errorRatio,
  }
}

interface ValueShare {
  value: string
  share: number
}

function valueShares({ stable, canary }: Setting): ValueShare[] {
  if (!canary) return [{ value: stable, share: 1 }]
  const share = canary.percent / 100
  return [
    { value: stable, share: 1 - share },
    { value: canary.value, share },
  ]
}

/** A request that misses the cache holds a connection for `heldMs`: its work and its statements. */
function cohortsOf(
  { database }: Service,
  values: (key: string) => ValueShare[],
  requestsPerReplica: number,
  heldMs: number,
): Cohort[] {
  if (!database) return [{ share: 1, pool: null, waiting: 0, missRate: 0 }]
  const { cache, poolSizeKey, connectionTimeoutMs } = database
  const caching = cache
    ? values(cache.key).map(({ value, share }) => ({
        share,
        missRate: value === cache.enabledValue ? 1 - cache.hitRate : 1,
      }))
    : [{ share: 1, missRate: 1 }]
  return values(poolSizeKey).flatMap((size) =>
    caching.map(({ share, missRate }) => {
      const missesPerMs = (requestsPerReplica * missRate) / 1000
      const pool = queueFor(missesPerMs * heldMs, Number(size.value), heldMs, connectionTimeoutMs)
      const waiting = Math.min(missesPerMs * pool.waitMs, Math.max(WORKER_THREADS - pool.busy, 0))
      return { share: size.share * share, pool, waiting, missRate }
    }),
  )
}

/** The running release's own defect, and what it suffers from the migrations of later ones. */
function releaseFailures({ name, releases }: Service, running: string, live: readonly Write[]): Failure[] {
  const everRun = writesTo({ kind: 'release', service: name }, live).map((write) => write.to)
  const place = releases.findIndex(({ version }) => version === running)
  const migrated = releases.slice(place + 1).filter(({ version }) => everRun.includes(version))
  return [...migrated.map(({ migration }) => migration?.olderReleases), releases[place]?.defect].filter(
    (failure) => failure !== undefined,
  )
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0)
}

/** The chance that at least one of some independent things happens. */
function anyOf(chances: readonly number[]): number {
  return 1 - chances.reduce((none, chance) => none * (1 - chance), 1)
}
