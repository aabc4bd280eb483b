import { maskSetting } from '@/lib/domain/masking'
import { byHand, type Remedy } from './remedy'

export const enableReadCache: Remedy = async ({ candidate, profile, inspect }) => {
  if (candidate.cause !== 'slow_sql') return null
  // A cache spares reads only.
  if (/^\s*(?:insert|update|delete)\b/i.test(candidate.statement?.query ?? '')) return null
  const service = candidate.statement?.service ?? candidate.component
  const { readCache } = profile(service)
  if (!readCache) return null

  const { key } = readCache
  const to = maskSetting(key, readCache.enabledValue)
  const view = await inspect({ kind: 'config', service, key })
  if (!view || to !== readCache.enabledValue) {
    return byHand(`Turn on the read cache of ${service} by setting ${key} to ${to}.`)
  }
  if (view.value === to) return null
  return {
    kind: 'action',
    operation: { type: 'set_config', service, key, from: view.value, to },
    rationale: `The read cache spares ${service} most runs of the slow statement. It relieves the symptom, and the statement stays slow.`,
    undo: `Set ${key} of ${service} back to ${view.value}.`,
    view,
  }
}
