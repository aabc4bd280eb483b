import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { wholeList } from '@/app/api/_http/whole-list'
import { listEvidence } from '@/lib/services/evidence/list'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(
  operations.listEvidence,
  async (ctx, { params }) => wholeList(await listEvidence(ctx, params.id)),
)
