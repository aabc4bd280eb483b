import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { runScenario } from '@/lib/services/scenarios/run'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.runScenario, (ctx, { params }) =>
  runScenario(ctx, params.name),
)
