import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { reportComplaint } from '@/lib/services/complaints/report'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.reportComplaint, (ctx, { body }) =>
  reportComplaint(ctx, body),
)
