import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { listIncidents } from '@/lib/services/incidents/list'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.listIncidents, (ctx, { query }) =>
  listIncidents(ctx, query),
)
