import { operations } from '@/app/api/_http/operations'
import { route } from '@/app/api/_http/route'
import { getStatistics } from '@/lib/services/incidents/statistics'

export const { GET, POST, PUT, PATCH, DELETE } = route(operations.getStatistics, getStatistics)
