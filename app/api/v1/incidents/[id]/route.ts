import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { getIncident } from '@/lib/services/incidents/get'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.getIncident, (ctx, { params }) =>
  getIncident(ctx, params.id),
)
