/** The rows shown, in their places, each with its newest contents. A row that has gone keeps its last. */
export function keepPlaces<T>(shown: readonly T[], fresh: readonly T[], keyOf: (row: T) => string): T[] {
  const newest = new Map(fresh.map((row) => [keyOf(row), row]))
  return shown.map((row) => newest.get(keyOf(row)) ?? row)
}

export function arrivals<T>(shown: readonly T[], fresh: readonly T[], keyOf: (row: T) => string): T[] {
  const known = new Set(shown.map(keyOf))
  return fresh.filter((row) => !known.has(keyOf(row)))
}
