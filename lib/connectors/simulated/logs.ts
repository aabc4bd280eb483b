import type { LogLine } from '@/lib/domain/telemetry'
import type { Period } from '@/lib/domain/time'
import { modelOf, type Condition } from './model'
import { diceStream } from './noise'
import { podName } from './pod-name'
import { requestsIn } from './requests'
import { ticksIn } from './ticks'
import type { Service, World, Write } from './world'

export function logsOf(world: World, period: Period): LogLine[] {
  const model = modelOf(world)
  const unprompted = world.services.flatMap((service, place) =>
    [...chatterOf(world, service, period), ...announcementsOf(world, service)].map((line) => ({
      ...line,
      service: service.name,
      instance: podName(model(line.atMs)[place] as Condition, 0),
    })),
  )
  const ofRequests = requestsIn(world, period).flatMap((request) => request.logs)
  return [...ofRequests, ...unprompted].sort((a, b) => a.atMs - b.atMs)
}

type Line = Pick<LogLine, 'atMs' | 'level' | 'message'>

function chatterOf(world: World, service: Service, { fromMs, toMs }: Period): Line[] {
  return service.chatter.flatMap(({ level, message, everySeconds }) => {
    const diceAt = diceStream(world.seed, service.name + message)
    const everyMs = everySeconds * 1000
    return ticksIn({ fromMs: fromMs - everyMs, toMs }, everySeconds).map((second) => {
      const dice = diceAt(second)
      const atMs = second * 1000 + Math.floor(dice() * everyMs)
      return { atMs, level, message: message.replaceAll('{n}', () => String(Math.ceil(dice() * 200))) }
    })
  })
}

/** What a service says as a change reaches it. */
function announcementsOf(world: World, service: Service): Line[] {
  const writes = world.writes.filter((write) => write.service === service.name)
  const messagesFor = (write: Write): string[] => {
    if (write.kind === 'scale') return []
    if (write.kind !== 'deploy') return [`Refreshed settings: [${write.key}]`]
    const isFirstRun = writes.find(({ kind, to }) => kind === 'deploy' && to === write.to) === write
    const migration = service.releases.find(({ version }) => version === write.to)?.migration
    const started = `Started ${service.name} ${write.to}`
    return migration && isFirstRun ? [`Applied schema migration ${migration.name}`, started] : [started]
  }
  return writes.flatMap((write) =>
    messagesFor(write).map((message) => ({ atMs: write.liveAtMs, level: 'INFO', message })),
  )
}
