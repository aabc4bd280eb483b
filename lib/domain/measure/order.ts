type Key = string | number

/** Sorts by each key in turn. Text goes by code unit, so the order is the same in every locale. */
export function by<T>(...keys: ((item: T) => Key)[]): (a: T, b: T) => number {
  return (a, b) => {
    for (const key of keys) {
      const [left, right] = [key(a), key(b)]
      if (left !== right) return left < right ? -1 : 1
    }
    return 0
  }
}

/** The item that would sort first. */
export function first<T>(items: Iterable<T>, order: (a: T, b: T) => number): T | undefined {
  let best: T | undefined
  for (const item of items) if (best === undefined || order(item, best) < 0) best = item
  return best
}

export function distinct(names: Iterable<string>): string[] {
  return [...new Set(names)].sort()
}
