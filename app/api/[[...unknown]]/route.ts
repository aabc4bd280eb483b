import { authenticate } from '@/app/api/_http/authenticate'
import { forEveryMethod } from '@/app/api/_http/define-route'
import { problem } from '@/app/api/_http/problem'

export const { GET, POST, PUT, PATCH, DELETE } = forEveryMethod(async (request) => {
  await authenticate(request)
  return problem(404, 'There is no such route. /api/v1/openapi.json lists them all')
})
