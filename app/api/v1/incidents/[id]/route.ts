import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { getIncident } from '@/lib/services/incidents/get'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.getIncident, (ctx, { params }) =>
  getIncident(ctx, params.id),
)
