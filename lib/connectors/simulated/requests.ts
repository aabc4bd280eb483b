import type { LogLine, Span } from '@/lib/domain/telemetry'
import type { Period } from '@/lib/domain/time'
import { CPU_QUEUE_TIMEOUT_MS, modelOf, type Cohort, type Condition } from './model'
import { diceStream, hexId, jitter, rounded, type Dice } from './noise'
import { podName } from './pod-name'
import { ticksIn } from './ticks'
import type { Database, World } from './world'

const SAMPLE_EVERY_SECONDS = 5
const LONGEST_REQUEST_MS = 60_000
const HOP_MS = 0.4
const SLOW_STATEMENT_MS = 500

/** One request, followed through every service. Its spans and log lines tell the same story. */
export interface Request {
  traceId: string
  spans: Span[]
  logs: LogLine[]
}

/** The sampled requests that may touch a period. */
export function requestsIn(world: World, { fromMs, toMs }: Period): Request[] {
  const model = modelOf(world)
  const diceAt = diceStream(world.seed, 'requests')
  const period = { fromMs: Math.max(fromMs - LONGEST_REQUEST_MS, world.bornAtMs), toMs }
  return ticksIn(period, SAMPLE_EVERY_SECONDS).flatMap((second) => {
    const dice = diceAt(second)
    const startMs = second * 1000 + Math.floor(dice() * 1000)
    return model(startMs)
      .filter(({ service }) => service.requestsPerSecond > 0)
      .map((entry) => {
        const request: Request = { traceId: hexId(dice, 32), spans: [], logs: [] }
        new Visit(request, dice, entry, startMs).serve()
        return request
      })
  })
}

/** A request's stay in one service. Each step moves its clock on, and says whether it went well. */
class Visit {
  private readonly spanId: string
  private readonly origin: { traceId: string; service: string; instance: string }

  constructor(
    private readonly request: Request,
    private readonly dice: Dice,
    private readonly condition: Condition,
    private nowMs: number,
  ) {
    this.spanId = hexId(dice, 16)
    const instance = podName(condition, Math.floor(dice() * condition.replicas))
    this.origin = { traceId: request.traceId, service: condition.service.name, instance }
  }

  serve(parentSpanId?: string): boolean {
    const { operation, database } = this.condition.service
    const startMs = this.nowMs
    const calleesAnswered = this.condition.callees
      .filter(({ share }) => this.happens(share))
      .map(({ condition }) => this.call(condition))
      .every(Boolean)
    const ok = this.work() && (!database || this.query(database)) && this.runCode() && calleesAnswered
    this.log('INFO', `${operation} ${ok ? 200 : 500} ${Math.round(this.nowMs - startMs)}ms`)
    this.record(operation, startMs, ok, { spanId: this.spanId, parentSpanId })
    return ok
  }

  private call(callee: Condition): boolean {
    const visit = new Visit(this.request, this.dice, callee, this.nowMs + HOP_MS * jitter(this.dice, 0.5))
    const ok = visit.serve(this.spanId)
    this.nowMs = visit.nowMs + HOP_MS
    const { name, operation } = callee.service
    return ok || this.fail(`Call to ${name} failed: ${operation} answered 500 Internal Server Error`)
  }

  private work(): boolean {
    const { cpu, service } = this.condition
    if (this.happens(cpu.rejected)) {
      this.nowMs += CPU_QUEUE_TIMEOUT_MS
      return this.fail(`Request dropped after ${CPU_QUEUE_TIMEOUT_MS}ms in the queue: no worker was free`)
    }
    this.nowMs += (cpu.waitMs + service.workMs) * jitter(this.dice, 0.5)
    return true
  }

  private query(database: Database): boolean {
    let roll = this.dice()
    const cohort = this.condition.cohorts.find(({ share }) => (roll -= share) < 0)
    if (!cohort || !this.happens(cohort.missRate)) return true
    return this.connect(database, cohort) && this.runStatements(database)
  }

  private connect({ url, connectionTimeoutMs }: Database, { pool, waiting }: Cohort): boolean {
    if (!pool) return true
    const startMs = this.nowMs
    const ok = !this.happens(pool.rejected)
    this.nowMs += ok ? 0.1 + pool.waitMs * (1 - 0.1 * this.dice()) : connectionTimeoutMs + 3 * this.dice()
    this.record('HikariDataSource.getConnection', startMs, ok)
    if (ok) return true
    const waited = Math.round(this.nowMs - startMs)
    const state = `total=${pool.servers}, active=${pool.busy}, idle=0, waiting=${Math.round(waiting * jitter(this.dice, 0.04))}`
    return this.fail(
      `java.sql.SQLTransientConnectionException: HikariPool-1 - Connection is not available, request timed out after ${waited}ms (${state}) for ${url}`,
    )
  }

  private runStatements({ statementTimeoutMs }: Database): boolean {
    return this.condition.statements.every(({ statement: { query, table }, meanMs, cancelled }) => {
      const startMs = this.nowMs
      const ok = !this.happens(cancelled)
      const tookMs = ok ? Math.min(meanMs * jitter(this.dice, 0.4), statementTimeoutMs) : statementTimeoutMs
      this.nowMs += tookMs
      this.record(`${query.split(' ', 1)[0]} ${table}`, startMs, ok)
      if (tookMs > SLOW_STATEMENT_MS) this.log('WARN', `Slow query took ${Math.round(tookMs)} ms: ${query}`)
      return (
        ok ||
        this.fail('org.postgresql.util.PSQLException: ERROR: canceling statement due to statement timeout')
      )
    })
  }

  private runCode(): boolean {
    return this.condition.failures.every(({ share, error }) => !this.happens(share) || this.fail(error))
  }

  private happens(chance: number): boolean {
    return this.dice() < chance
  }

  private fail(message: string): false {
    this.log('ERROR', message)
    return false
  }

  private log(level: string, message: string): void {
    this.request.logs.push({
      atMs: Math.floor(this.nowMs),
      level,
      message,
      spanId: this.spanId,
      ...this.origin,
    })
  }

  private record(
    name: string,
    startMs: number,
    ok: boolean,
    ids: Pick<Span, 'spanId' | 'parentSpanId'> = { spanId: hexId(this.dice, 16), parentSpanId: this.spanId },
  ): void {
    const durationMs = rounded(this.nowMs - startMs, 3)
    this.request.spans.push({
      name,
      startMs,
      durationMs,
      status: ok ? 'ok' : 'error',
      ...ids,
      ...this.origin,
    })
  }
}
