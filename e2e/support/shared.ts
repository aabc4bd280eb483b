import path from 'node:path'
import type { UserRole } from '@/lib/domain/actor'

/** The installation that the global set-up starts for all journeys. */
export interface Shared {
  home: string
  url: string
}

export function share({ home, url }: Shared): void {
  process.env.E2E_SHARED = JSON.stringify({ home, url })
}

export function shared(): Shared {
  return JSON.parse(process.env.E2E_SHARED!) as Shared
}

export function sessionFile(role: UserRole): string {
  return path.join(shared().home, `session-${role}.json`)
}
