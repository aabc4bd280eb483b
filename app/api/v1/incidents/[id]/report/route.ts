import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { getReport } from '@/lib/services/reports/get'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.getReport, (ctx, { params }) =>
  getReport(ctx, params.id),
)
