import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { listAlerts } from '@/lib/services/alerts/list'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.listAlerts, (ctx, { query }) =>
  listAlerts(ctx, query),
)
