import { defineRoute } from '@/app/api/_http/define-route'
import { afterQuerySchema, operations } from '@/app/api/_http/operations'
import { wholeList } from '@/app/api/_http/whole-list'
import { parseOrRefuse } from '@/lib/domain/refusal'
import { listTimeline } from '@/lib/services/timeline/list'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(
  operations.listTimeline,
  async (ctx, { params, query }) =>
    wholeList(await listTimeline(ctx, params.id, parseOrRefuse(afterQuerySchema, query).after)),
)
