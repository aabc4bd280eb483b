import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { markActionDone } from '@/lib/services/actions/mark-done'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.markActionDone, (ctx, { params }) =>
  markActionDone(ctx, params.id),
)
