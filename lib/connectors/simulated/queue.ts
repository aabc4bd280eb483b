export interface Queue {
  servers: number
  busy: number
  waitMs: number
  /** The share of arrivals that give up waiting. */
  rejected: number
}

/** Cores or connections under a demand, which is the number of them that the load would keep busy. */
export function queueFor(demand: number, servers: number, serviceMs: number, timeoutMs: number): Queue {
  if (!(servers > 0)) return { servers: 0, busy: 0, waitMs: timeoutMs, rejected: 1 }
  const load = demand / servers
  if (load >= 1) return { servers, busy: servers, waitMs: timeoutMs, rejected: 1 - 1 / load }
  // Sakasegawa's approximation of the wait in an M/M/c queue.
  const waitMs = (serviceMs * load ** (Math.sqrt(2 * (servers + 1)) - 1)) / (servers * (1 - load))
  return { servers, busy: demand, waitMs: Math.min(waitMs, timeoutMs), rejected: 0 }
}

export function usageOf({ busy, servers }: Queue): number {
  return servers > 0 ? busy / servers : 1
}
