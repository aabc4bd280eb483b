import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { decideApproval } from '@/lib/services/approvals/decide'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.decideApproval, (ctx, { params, body }) =>
  decideApproval(ctx, params.id, body),
)
