export const ASKED_FOR_HEADER = 'x-opspilot-asked-for'

const HOME = '/incidents'
const here = 'http://console.invalid'

/** Where to go after signing in: the page asked for, if it is one of ours. */
export function returnPath(askedFor: unknown): string {
  if (typeof askedFor !== 'string' || !askedFor.startsWith('/') || !URL.canParse(askedFor, here)) return HOME
  // Parsed as a browser would, to which `/\host` is another site, and so is what `/.//host` comes to.
  const { origin, pathname, search } = new URL(askedFor, here)
  return origin === here && !pathname.startsWith('//') ? pathname + search : HOME
}
