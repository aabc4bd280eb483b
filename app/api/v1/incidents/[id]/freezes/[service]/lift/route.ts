import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { liftFreeze } from '@/lib/services/freezes/lift'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.liftFreeze, (ctx, { params }) =>
  liftFreeze(ctx, params.id, params.service),
)
