import { defineRoute } from '@/app/api/_http/define-route'
import { operations } from '@/app/api/_http/operations'
import { getStatistics } from '@/lib/services/incidents/statistics'

export const { GET, POST, PUT, PATCH, DELETE } = defineRoute(operations.getStatistics, getStatistics)
