import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { decideApproval } from '@/lib/services/approvals/decide'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(
  operations.decideApproval,
  (ctx, { params, body }) => decideApproval(ctx, params.id, body),
)
