import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { wholeList } from '@/app/api/_http/whole-list'
import { listEvidence } from '@/lib/services/evidence/list'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.listEvidence, async (ctx, { params }) =>
  wholeList(await listEvidence(ctx, params.id)),
)
