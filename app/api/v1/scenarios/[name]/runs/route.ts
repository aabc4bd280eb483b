import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { runScenario } from '@/lib/services/scenarios/run'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.runScenario, (ctx, { params }) =>
  runScenario(ctx, params.name),
)
