import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { listAlerts } from '@/lib/services/alerts/list'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.listAlerts, (ctx, { query }) =>
  listAlerts(ctx, query),
)
