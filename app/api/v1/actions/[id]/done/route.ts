import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { markActionDone } from '@/lib/services/actions/mark-done'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.markActionDone, (ctx, { params }) =>
  markActionDone(ctx, params.id),
)
