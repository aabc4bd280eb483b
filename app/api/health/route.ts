import { DATABASE_DOWN } from '@/app/_server/explain-failure'
import { forEveryMethod, wrongMethod } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { problem } from '@/app/api/_http/problem'
import { consoleInstallation } from '@/lib/runtime/console-installation'
import { databaseAnswers } from '@/lib/services/health/database-answers'

export const { GET, POST, PUT, PATCH, DELETE } = forEveryMethod(async (request) => {
  const refusal = wrongMethod(operations.getHealth, request)
  if (refusal) return refusal
  if (!(await databaseAnswers(await consoleInstallation()))) return problem(503, DATABASE_DOWN)
  return Response.json({ status: 'ok' }, { headers: { 'Cache-Control': 'no-store' } })
})
