import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { wholeList } from '@/app/api/_http/whole-list'
import { listSpans } from '@/lib/services/traces/list'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.listSpans, async (ctx, { params }) =>
  wholeList(await listSpans(ctx, params.id)),
)
