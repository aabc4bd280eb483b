import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { wholeList } from '@/app/api/_http/whole-list'
import { listScenarios } from '@/lib/services/scenarios/list'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.listScenarios, (ctx) =>
  wholeList(listScenarios(ctx)),
)
