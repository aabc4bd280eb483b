import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { reportComplaint } from '@/lib/services/complaints/report'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.reportComplaint, (ctx, { body }) =>
  reportComplaint(ctx, body),
)
