import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { getApproval } from '@/lib/services/approvals/get'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.getApproval, (ctx, { params }) =>
  getApproval(ctx, params.id),
)
