interface MapConstructor {
  /** A group always has a member, which the standard type does not say. */
  groupBy<K, T>(items: Iterable<T>, keyOf: (item: T, index: number) => K): Map<K, [T, ...T[]]>
}
