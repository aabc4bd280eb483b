import type { Change } from '@/lib/domain/telemetry'
import { settingAfter, targetOf } from './settings'
import type { World } from './world'

export function changesOf(world: World): Change[] {
  return world.writes.map((write, place) => {
    const { atMs, service, kind, key, to, author } = write
    const { stable, canary } = settingAfter(world, targetOf(write), world.writes.slice(0, place))
    const from = canary && to === stable ? canary.value : stable
    return { atMs, service, kind, key, from, to, author }
  })
}
