import { lookUp } from '@/lib/domain/actions'
import type { Outcome } from '@/lib/domain/outcome'
import type { PlannedAction } from '@/lib/domain/plan'
import type { ActionStatus, ApprovalStatus } from '@/lib/domain/statuses'
import type { ActionView } from '@/lib/domain/views'
import type { Action, Approval } from '../generated/client'

export function planOf(action: Pick<Action, 'plan'>): PlannedAction {
  return action.plan as PlannedAction
}

export function titleOf(action: Pick<Action, 'plan'>): string {
  return lookUp(planOf(action).operation).title
}

export function ticketView(approval: Approval): NonNullable<ActionView['approval']> {
  return {
    id: approval.id,
    status: approval.status as ApprovalStatus,
    createdAt: approval.createdAt.toISOString(),
    expiresAt: approval.expiresAt.toISOString(),
    decidedBy: approval.decidedBy,
    decidedAt: approval.decidedAt?.toISOString() ?? null,
    reason: approval.reason,
  }
}

export function actionView(action: Action & { approval: Approval | null }): ActionView {
  const plan = planOf(action)
  const { rollbackShown, rollbackPointAt } = action
  return {
    ...plan,
    id: action.id,
    type: plan.operation.type,
    title: titleOf(action),
    risk: plan.ruling.risk,
    status: action.status as ActionStatus,
    rollbackPoint:
      rollbackShown === null || rollbackPointAt === null
        ? null
        : { value: rollbackShown, storedAt: rollbackPointAt.toISOString() },
    approval: action.approval && ticketView(action.approval),
    outcome: action.outcome as Outcome | null,
  }
}
