import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { listApprovals } from '@/lib/services/approvals/list'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.listApprovals, (ctx, { query }) =>
  listApprovals(ctx, query),
)
