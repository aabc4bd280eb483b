import { defineRoute } from '@/app/api/_http/define-route'
import { openApi } from '@/app/api/_http/open-api'
import { operations } from '@/app/api/_http/operations'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.getOpenApi, openApi)
