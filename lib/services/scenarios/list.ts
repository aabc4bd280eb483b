import type { ScenarioView } from '@/lib/domain/views'
import { authorise, type ServiceContext } from '../context'

export function listScenarios(context: ServiceContext): ScenarioView[] {
  authorise(context, 'read')
  return context.scenarios.map(({ name, title, description }) => ({ name, title, description }))
}
