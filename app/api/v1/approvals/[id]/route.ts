import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { getApproval } from '@/lib/services/approvals/get'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.getApproval, (ctx, { params }) =>
  getApproval(ctx, params.id),
)
