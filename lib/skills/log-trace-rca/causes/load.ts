import type { MetricFinding } from '../detectors/metrics'
import { alongWith, harmTo, shiftsIn, type Dossier, type Scene } from '../scene'
import type { Suspicion } from '../suspicion'

export function loadCauses(scene: Scene): Suspicion[] {
  return scene.dossiers.flatMap((dossier) => [
    ...cpu(dossier, scene),
    ...memory(dossier, scene),
    ...traffic(dossier, scene),
  ])
}

/** A resource that is used more, but has room left, seldom hurts. */
function fitOf(shifts: MetricFinding[], { params }: Scene): number {
  if (shifts.some(({ saturated }) => saturated)) return 1
  return shifts.some(({ saturated }) => saturated === undefined)
    ? params.fit.limitUnknown
    : params.fit.roomLeft
}

function cpu(dossier: Dossier, scene: Scene): Suspicion[] {
  const { component } = dossier
  const shifts = shiftsIn(dossier, 'cpu')
  if (shifts.length === 0) return []
  const full = shifts.find(({ saturated }) => saturated)
  const slowWork = dossier.spans.filter(({ kind }) => kind === 'work')
  return [
    {
      component,
      cause: 'cpu_saturation',
      summary: full ? `${component} has used up its CPU.` : `${component} uses far more CPU than usual.`,
      proof: full ? [...shifts, ...alongWith(full, slowWork, scene)] : shifts,
      fit: fitOf(shifts, scene),
      vague: !full,
      // A process that waits for a CPU is also late to read and answer calls.
      brings: full ? ['network_delay'] : [],
    },
  ]
}

function memory(dossier: Dossier, scene: Scene): Suspicion[] {
  const { component } = dossier
  const shifts = shiftsIn(dossier, 'memory')
  const errors = dossier.logs.filter(({ kind }) => kind === 'memory_pressure')
  if (shifts.length + errors.length === 0) return []
  const full = shifts.some(({ saturated }) => saturated)
  const short = errors.length > 0 || full
  return [
    {
      component,
      cause: 'memory_pressure',
      summary: short
        ? `${component} is running out of memory.`
        : `${component} uses far more memory than usual.`,
      // A mild rise at another time is no second witness to the errors.
      proof: [...(errors[0] && !full ? alongWith(errors[0], shifts, scene) : shifts), ...errors],
      fit: short ? 1 : fitOf(shifts, scene),
      vague: !short,
      // A runtime that is short of memory spends its CPU collecting garbage.
      brings: short ? ['cpu_saturation'] : [],
    },
  ]
}

function traffic(dossier: Dossier, scene: Scene): Suspicion[] {
  const { component } = dossier
  const surgesIn = (of: Dossier): MetricFinding[] =>
    shiftsIn(of, 'traffic').filter(({ rose, comparison }) => rose && comparison.baseline > 0)
  const [surge] = surgesIn(dossier)
  if (!surge || alongWith(surge, harmTo(dossier), scene).length === 0) return []
  const passedOn = [...scene.graph.dependentsOf(component)].some(
    (caller) => surgesIn(scene.dossierOf(caller))[0],
  )
  if (passedOn) return []
  return [
    {
      component,
      cause: 'traffic_surge',
      summary: `${component} began to serve badly when its traffic rose.`,
      proof: [surge],
      // Retries after a failure look like demand too.
      fit: scene.params.fit.suggestive,
      brings: ['cpu_saturation', 'memory_pressure', 'db_pool_exhausted'],
    },
  ]
}
