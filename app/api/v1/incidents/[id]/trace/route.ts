import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { wholeList } from '@/app/api/_http/whole-list'
import { listSpans } from '@/lib/services/traces/list'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.listSpans, async (ctx, { params }) =>
  wholeList(await listSpans(ctx, params.id)),
)
