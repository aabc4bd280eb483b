import { listed } from '@/lib/domain/format'
import { Refusal } from '@/lib/domain/refusal'
import { alertmanager } from './alertmanager'
import { prometheus } from './prometheus'
import type { AlertSource } from './source'

const sources = new Map<string, AlertSource>(Object.entries({ alertmanager, prometheus }))

export function sourceNamed(name: string): AlertSource {
  const source = sources.get(name)
  if (source) return source
  throw new Refusal('not_found', `There is no alert source "${name}". There are ${listed(sources.keys())}`)
}
