import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { liftFreeze } from '@/lib/services/freezes/lift'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.liftFreeze, (ctx, { params }) =>
  liftFreeze(ctx, params.id, params.service),
)
