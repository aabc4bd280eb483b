import { didHarm } from '@/lib/domain/incident-state'
import type { Outcome } from '@/lib/domain/outcome'
import type { Authority, PlannedAction } from '@/lib/domain/plan'
import { bindingOf, expireTicket } from '../approvals/tickets'
import type { Database } from '../context'
import type { LockedIncident } from '../incidents/change'
import { settleIncident } from '../incidents/settle'
import { changeAction, type LockedAction } from './change'
import { planOf } from './view'

export type Claim =
  | { status: 'claimed'; incidentId: string; action: PlannedAction; authority: Authority }
  /** Another action holds the service. */
  | { status: 'busy' }
  | { status: 'void' }

/** Takes the lock on an action's service and uses up its approval. After a crash it finds both done. */
export function claimAction(db: Database, id: string): Promise<Claim> {
  return changeAction(db, id, async (tx, action, incident) => {
    if (action.status !== 'running') return { status: 'void' }
    const { incidentId, approval } = action
    const plan = planOf(action)
    const authority = !approval ? 'unattended' : plan.ruling.route === 'manual' ? 'done_by_hand' : 'approved'
    const claimed = { status: 'claimed', incidentId, action: plan, authority } as const
    if (action.lock !== null) return claimed

    const lapsed = authority === 'approved' ? whyLapsed(action, incident) : null
    if (lapsed) {
      await expireTicket(tx, action, lapsed)
      await settleIncident(tx, incidentId)
      return { status: 'void' }
    }

    const lock = JSON.stringify([action.scope, action.service])
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${lock}, 0))`
    if ((await tx.action.count({ where: { lock } })) > 0) return { status: 'busy' }
    await tx.action.update({ where: { id }, data: { lock } })
    if (approval) await tx.approval.update({ where: { id: approval.id }, data: { usedAt: new Date() } })
    return claimed
  })
}

function whyLapsed(action: LockedAction, incident: LockedIncident): string | null {
  const { approval } = action
  if (approval?.status !== 'approved' || approval.usedAt) return 'it can be used only once'
  if (approval.binding !== bindingOf(action)) return 'the action is no longer the one that was approved'
  if (approval.expiresAt <= new Date()) return 'its time ran out before the action could start'
  const outcome = incident.outcome as Outcome | null
  if (outcome && didHarm(outcome)) return 'another action did harm, and a person has to look first'
  return incident.open ? null : 'the incident is over'
}
