import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { resolveIncident } from '@/lib/services/incidents/resolve'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(
  operations.resolveIncident,
  (ctx, { params, body }) => resolveIncident(ctx, params.id, body),
)
