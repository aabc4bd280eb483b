export type Params = Record<string, string | number | undefined>

/** `?a=1&b=2` of the parameters that have a value, or nothing. */
export function searchString(params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== '')
  if (given.length === 0) return ''
  return `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString()}`
}
