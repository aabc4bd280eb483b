import { Refusal } from '@/lib/domain/refusal'
import type { ApprovalView } from '@/lib/domain/views'
import { authorise, type ServiceContext } from '../context'
import { approvalView, withSubject } from './view'

export async function getApproval(context: ServiceContext, id: string): Promise<ApprovalView> {
  authorise(context, 'read')
  const row = await context.db.approval.findUnique({ where: { id }, include: withSubject })
  if (!row) throw new Refusal('not_found', 'There is no such approval')
  return approvalView(row)
}
