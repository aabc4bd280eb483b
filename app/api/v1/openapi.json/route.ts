import { openApi } from '@/app/api/_http/open-api'
import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.getOpenApi, openApi)
