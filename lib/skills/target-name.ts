import type { Target } from '@/lib/domain/actions'

/** Such as `the release of checkout`. */
export function targetName(target: Target): string {
  if (target.kind === 'config') return `${target.key} of ${target.service}`
  return `the ${target.kind === 'release' ? 'release' : 'replica count'} of ${target.service}`
}
