import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { resolveIncident } from '@/lib/services/incidents/resolve'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.resolveIncident, (ctx, { params, body }) =>
  resolveIncident(ctx, params.id, body),
)
