import { readFileSync } from 'node:fs'

/** A request body as a real Alertmanager, Prometheus or vmalert sent it. */
export function capture(name: string) {
  return JSON.parse(readFileSync(new URL(`../lib/intake/fixtures/${name}.json`, import.meta.url), 'utf8'))
}
