import { formatDuration, plural } from '@/lib/domain/format'
import { asMilliseconds } from '@/lib/domain/measure/shift'
import type { Change } from '@/lib/domain/telemetry'
import { describeChange } from '../detectors/changes'
import type { LogFinding } from '../detectors/logs'
import type { MetricFinding } from '../detectors/metrics'
import type { StatementFinding } from '../detectors/statements'
import { alongWith, shiftsIn, type Dossier, type Scene } from '../scene'
import type { Suspicion } from '../suspicion'
import { isNamedIn, limitFellWith, limitPredates, loweredTo, showsLimit, tiedChange } from './change-ties'

const aboutConnections = /pool|conn|hikari/i
const notASize = /time|ttl|idle|retr|interval|wait|seconds/i
const aboutStatements = /^(?:select|insert|update|delete|with)\b|\b(?:sql|query|db)\b/i

export function databaseCauses(scene: Scene): Suspicion[] {
  return scene.dossiers.flatMap((dossier) => [
    ...exhaustedPool(dossier, scene),
    ...slowStatement(dossier, scene),
    ...lockContention(dossier, scene),
  ])
}

function exhaustedPool(dossier: Dossier, scene: Scene): Suspicion[] {
  const { component } = dossier
  const errors = dossier.logs.find(({ kind }) => kind === 'db_pool_exhausted')
  const saturation = shiftsIn(dossier, 'saturation')
  const gauges = errors ? alongWith(errors, saturation, scene) : saturation
  const ofPool = gauges.filter(({ series }) => aboutConnections.test(series.name))
  const filling = ofPool.filter(({ rose, saturated }) => rose && saturated !== false)
  if (!errors && filling.length === 0) return []

  const signs = errors ? [errors, ...ofPool] : filling
  const tied = tiedChange(signs, (sign, change) => pointsToLimit(sign, change, ofPool), dossier, scene)
  const finding = tied && !limitPredates(tied.change, ofPool) ? tied : undefined
  const atLimit = ofPool.filter((gauge) => finding && showsLimit(gauge, finding.change))
  const exhausted = `The connection pool of ${component} is used up`
  return [
    {
      component,
      cause: 'db_pool_exhausted',
      summary: finding ? `${exhausted}, since ${describeChange(finding.change)}.` : `${exhausted}.`,
      proof: [...(errors ? [errors] : []), ...filling, ...atLimit],
      change: finding && { finding, tie: 'content' },
      fit: errors || finding ? 1 : scene.params.fit.suggestive,
      // A pool of the usual size also runs dry when the database is slow.
      passive: !finding,
    },
  ]
}

function pointsToLimit(
  finding: LogFinding | MetricFinding,
  change: Change,
  gauges: MetricFinding[],
): boolean {
  const named = 'patterns' in finding && loweredTo(change) !== undefined && isNamedIn(finding, change)
  // Small numbers agree by chance, so the setting's name or a gauge has to show that it sizes the pool.
  const { key = '' } = change
  const sizesPool = (aboutConnections.test(key) && !notASize.test(key)) || limitFellWith(change, gauges)
  return named || (sizesPool && showsLimit(finding, change))
}

function slowStatement(dossier: Dossier, scene: Scene): Suspicion[] {
  const { component } = dossier
  const logs = dossier.logs.filter(({ kind }) => kind === 'slow_sql')
  const found = dossier.statements.find(({ scans }) => scans)
  if (!found) {
    const summary = `${component} logs slow statements.`
    return logs.length > 0
      ? [{ component, cause: 'slow_sql', summary, proof: logs, fit: scene.params.fit.suggestive }]
      : []
  }
  const { statement } = found
  const spans = dossier.spans.filter(({ kind, subject }) => kind === 'work' && aboutStatements.test(subject))
  const latency = shiftsIn(dossier, 'latency', 'client-latency').filter((shift) =>
    accountsFor(found, shift, scene.params.statements.sameMagnitude),
  )
  const reads = statement.rowsExamined === undefined ? 'a whole table' : plural(statement.rowsExamined, 'row')
  return [
    {
      component,
      cause: 'slow_sql',
      summary: `A statement of ${component} reads ${reads} in ${statement.database}, and takes ${formatDuration(statement.meanMs)}.`,
      proof: [found, ...alongWith(found, [...logs, ...spans, ...latency], scene)],
      statement,
      brings: ['db_pool_exhausted', 'db_connections_exhausted', 'cpu_saturation', 'memory_pressure'],
    },
  ]
}

function accountsFor(
  { addedMs }: StatementFinding,
  { series, comparison }: MetricFinding,
  factor: number,
): boolean {
  const ratio = (asMilliseconds(comparison.current - comparison.baseline, series.unit) ?? NaN) / addedMs
  return ratio >= 1 / factor && ratio <= factor
}

function lockContention(dossier: Dossier, scene: Scene): Suspicion[] {
  const { component } = dossier
  const errors = dossier.logs.find(({ kind }) => kind === 'db_lock_contention')
  if (!errors) return []
  const waiting = alongWith(errors, dossier.statements, scene).filter(({ scans }) => !scans)
  return [
    {
      component,
      cause: 'db_lock_contention',
      summary: `Statements of ${component} wait for a lock.`,
      proof: [errors, ...waiting],
      statement: waiting[0]?.statement,
      brings: ['db_pool_exhausted', 'slow_sql'],
    },
  ]
}
