import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { wholeList } from '@/app/api/_http/whole-list'
import { listScenarios } from '@/lib/services/scenarios/list'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.listScenarios, (ctx) =>
  wholeList(listScenarios(ctx)),
)
