import type { Condition } from './model'
import { diceStream, hexId } from './noise'

/** As a Deployment names its pods: a new release gives new names. */
export function podName({ service, release }: Condition, replica: number): string {
  const diceAt = diceStream(0, release + service.name)
  return `${service.name}-${hexId(diceAt(0), 9)}-${hexId(diceAt(replica + 1), 5)}`
}
