import { plural } from '@/lib/domain/format'
import type { Remedy } from './remedy'

export const scale: Remedy = async ({ candidate, inspect, params }) => {
  const { cause, component: service } = candidate
  if (cause !== 'cpu_saturation' && cause !== 'traffic_surge') return null
  const view = await inspect({ kind: 'replicas', service })
  const replicas = Number(view?.value)
  if (!view || !Number.isInteger(replicas) || replicas < 1) return null
  const to = String(Math.ceil(replicas * params.scaleFactor))
  return {
    kind: 'action',
    operation: { type: 'scale', service, from: view.value, to },
    rationale: `${service} has more work than ${plural(replicas, 'replica')} can do. With ${to}, each has less.`,
    undo: `Scale ${service} back to ${plural(replicas, 'replica')}.`,
    view,
  }
}
