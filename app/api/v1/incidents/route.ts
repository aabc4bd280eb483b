import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { listIncidents } from '@/lib/services/incidents/list'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.listIncidents, (ctx, { query }) =>
  listIncidents(ctx, query),
)
