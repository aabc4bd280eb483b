import { loadScenarios } from '@/lib/connectors/simulated'
import type { Scenario } from '@/lib/domain/scenario'
import { packagePath } from './package-path'

export function demoScenarios(): Scenario[] {
  return loadScenarios(packagePath('scenarios', 'demo'))
}
