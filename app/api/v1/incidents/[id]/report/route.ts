import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { getReport } from '@/lib/services/reports/get'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.getReport, (ctx, { params }) =>
  getReport(ctx, params.id),
)
