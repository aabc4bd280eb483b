import { readFileSync } from 'node:fs'
import { parse } from 'yaml'
import { skillNames, type SkillParams } from '@/lib/domain/agent-context'
import { packagePath } from './package-path'

export function loadSkillParams(): SkillParams {
  const read = (name: string): unknown =>
    parse(readFileSync(packagePath('skills', name, 'params.yaml'), 'utf8'))
  return Object.fromEntries(skillNames.map((name) => [name, read(name)])) as SkillParams
}
