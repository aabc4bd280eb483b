import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { listApprovals } from '@/lib/services/approvals/list'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.listApprovals, (ctx, { query }) =>
  listApprovals(ctx, query),
)
