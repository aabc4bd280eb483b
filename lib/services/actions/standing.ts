import { lookUp, type Operation } from '@/lib/domain/actions'
import type { Outcome } from '@/lib/domain/outcome'
import type { Standing } from '@/lib/domain/plan'
import type { Database } from '../context'

const TRIES_REMEMBERED = 20

/** Locks, freezes and past failures hold within an environment, or within one demo's world. */
export function scopeOf(incident: {
  id: string
  environment: string | null
  scenario: string | null
}): string {
  return incident.scenario === null ? `environment:${incident.environment ?? ''}` : `demo:${incident.id}`
}

export function fixKeyOf(operation: Operation): string {
  const { target, title } = lookUp(operation)
  return JSON.stringify([operation.type, target ?? title])
}

export async function standingOf(db: Database, scope: string, operation: Operation): Promise<Standing> {
  const [freeze, tries] = await Promise.all([
    db.freeze.findUnique({ where: { scope_service: { scope, service: operation.service } } }),
    db.action.findMany({
      where: { scope, fixKey: fixKeyOf(operation), finishedAt: { not: null } },
      orderBy: { finishedAt: 'desc' },
      take: TRIES_REMEMBERED,
      select: { outcome: true },
    }),
  ])
  const failedAtMs: number[] = []
  for (const { result, change, finishedAtMs } of tries.map(({ outcome }) => outcome as Outcome)) {
    if (change === 'none') continue
    if (result === 'recovered') break
    if (result !== 'inconclusive') failedAtMs.push(finishedAtMs)
  }
  return { frozen: freeze?.reason ?? null, failedAtMs }
}
