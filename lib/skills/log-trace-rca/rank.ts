import { by } from '@/lib/domain/measure/order'
import { supportOf } from '@/lib/domain/verdict'
import { onsetOf } from './finding'
import { harmTo, type Scene } from './scene'
import type { Suspicion } from './suspicion'

interface Weighed extends Suspicion {
  /** How strong its evidence is, whatever its rivals have. */
  support: number
  onsetMs: number | undefined
}

export interface Ranked extends Weighed {
  confidence: number
}

/** Each suspicion is held against every other, so only this many of the best supported are. */
const MOST_WEIGHED = 300

/** Best first. A confidence is a suspicion's score, shared with its rivals. */
export function rank(suspicions: Suspicion[], scene: Scene): Ranked[] {
  const weighed = suspicions.map((suspicion) => weigh(suspicion, scene)).sort(bestFirst(ownScore))
  const rivals = [...Map.groupBy(weighed, ({ component, cause }) => `${component}\n${cause}`).values()]
    .map(([best]) => best)
    .slice(0, MOST_WEIGHED)
  const scored = rivals.map((suspicion) => {
    const explained = rivals.some(
      (other) => explains(other, suspicion, scene) && !explains(suspicion, other, scene),
    )
    return {
      suspicion,
      score:
        ownScore(suspicion) * relevance(suspicion, scene) * (explained ? scene.params.ranking.explained : 1),
    }
  })
  const total = scored.reduce((sum, { score }) => sum + score ** 2, 0)
  return scored
    .map(({ suspicion, score }) => ({ ...suspicion, confidence: score ** 3 / total }))
    .sort(bestFirst(({ confidence }) => confidence))
    .map((ranked) => ({ ...ranked, confidence: Math.round(ranked.confidence * 1000) / 1000 }))
}

/** Whether `effect` is only what one would see if `cause` were true. */
export function explains(cause: Weighed, effect: Weighed, { graph, params }: Scene): boolean {
  if (cause === effect || ownScore(cause) < ownScore(effect) * params.ranking.leastScoreToExplain)
    return false
  if ((cause.onsetMs ?? -Infinity) > (effect.onsetMs ?? Infinity) + params.ranking.sameOnsetMs) return false
  const brings = effect.change?.tie !== 'content' && cause.brings?.includes(effect.cause) === true
  if (cause.component === effect.component) {
    const outweighs = effect.cause === 'unknown' && ownScore(cause) >= ownScore(effect)
    const saysMore = effect.vague === true && (!cause.vague || outweighs)
    return brings || saysMore || (cause.change?.tie === 'content' && effect.change?.tie !== 'content')
  }
  const calls = (caller: Weighed, callee: Weighed): boolean =>
    graph.dependentsOf(callee.component).has(caller.component)
  return (effect.passive === true && calls(effect, cause)) || (brings && calls(cause, effect))
}

function weigh(suspicion: Suspicion, scene: Scene): Weighed {
  const { component, proof, change } = suspicion
  // A change that only its time accuses is as suspect as its component is hurt.
  const facts = change?.tie === 'timing' ? harmTo(scene.dossierOf(component)) : proof
  const support = supportOf(change?.tie === 'content' ? [...facts, change.finding] : facts)
  return { ...suspicion, support, onsetMs: onsetOf(facts) }
}

function ownScore({ support, fit = 1 }: Weighed): number {
  return support * fit
}

/** A cause has to reach the services where the trouble was reported. An unknown path is given the doubt. */
function relevance({ component }: Suspicion, { incident, graph, params }: Scene): number {
  const reported = [incident, ...incident.alerts].flatMap(({ service }) =>
    service !== undefined && graph.services.has(service) ? service : [],
  )
  if (reported.length === 0 || !graph.services.has(component)) return 1
  const dependents = graph.dependentsOf(component)
  return reported.some((service) => service === component || dependents.has(service))
    ? 1
    : params.ranking.offThePath
}

function bestFirst<W extends Weighed>(scoreOf: (weighed: W) => number): (a: W, b: W) => number {
  return by<W>(
    (weighed) => -scoreOf(weighed),
    ({ onsetMs }) => onsetMs ?? Infinity,
    ({ component }) => component,
    ({ cause }) => cause,
  )
}
