import { createHash, randomUUID } from 'node:crypto'
import type { Risk } from '@/lib/domain/actions'
import { plannedActionSchema } from '@/lib/domain/plan'
import { planOf, titleOf } from '../actions/view'
import type { Transaction } from '../context'
import type { Action } from '../generated/client'
import type { LockedIncident } from '../incidents/change'
import { appendEvent, bySystem } from '../timeline/append'

const MINUTE_MS = 60_000

/** A write is approved for the system as it is now. Work by hand can be planned for later. */
const lifetimeMs: Record<Risk, number> = {
  L1: 30 * MINUTE_MS,
  L2: 30 * MINUTE_MS,
  L3: 7 * 24 * 60 * MINUTE_MS,
}

/** Parsing puts the fields in the schema's order, which jsonb does not keep. */
export function bindingOf({ id, scope, plan }: Action): string {
  return createHash('sha256')
    .update(JSON.stringify([id, scope, plannedActionSchema.parse(plan)]))
    .digest('hex')
}

export async function raiseTicket(tx: Transaction, action: Action): Promise<void> {
  const { risk } = planOf(action).ruling
  const ticket = {
    id: randomUUID(),
    binding: bindingOf(action),
    status: 'pending',
    expiresAt: new Date(Date.now() + lifetimeMs[risk]),
  }
  await tx.action.update({
    where: { id: action.id },
    data: { status: 'awaiting_approval', approval: { create: ticket } },
  })
  const text = `Waiting for approval (${risk}): ${titleOf(action)}.`
  await appendEvent(tx, action.incidentId, { kind: 'ticket', by: bySystem, text })
}

export async function expireTicket(tx: Transaction, action: Action, why: string): Promise<void> {
  await tx.action.update({
    where: { id: action.id },
    data: { status: 'expired', approval: { update: { status: 'expired' } } },
  })
  const text = `The approval expired, as ${why}: ${titleOf(action)}.`
  await appendEvent(tx, action.incidentId, { kind: 'ticket', by: bySystem, text })
}

/** Takes back the writes that still wait. An L3 stays: it is a lasting fix, and OpsPilot never runs it. */
export async function withdrawTickets(tx: Transaction, incident: LockedIncident, why: string): Promise<void> {
  for (const action of incident.actions) {
    if (action.status === 'awaiting_approval' && planOf(action).ruling.route !== 'manual') {
      await expireTicket(tx, action, why)
    }
  }
}
