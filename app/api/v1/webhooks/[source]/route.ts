import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { ingestAlerts } from '@/lib/services/alerts/ingest'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.postWebhook, (ctx, { params, body }) =>
  ingestAlerts(ctx, params.source, body),
)
