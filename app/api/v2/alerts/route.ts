import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { ingestAlerts } from '@/lib/services/alerts/ingest'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.postAlerts, (ctx, { body }) =>
  ingestAlerts(ctx, 'prometheus', body),
)
