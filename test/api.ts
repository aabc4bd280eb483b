// Calls the route files as Next.js would, with no server.
import { readdirSync } from 'node:fs'
import path from 'node:path'
import { vi } from 'vitest'
import type { Handlers } from '@/app/api/_http/define-route'
import type { KeyRole } from '@/lib/domain/actor'
import type { Installation } from '@/lib/services/context'
import { createKey } from '@/lib/services/keys/create'
import { asRole } from './installation'

export const ORIGIN = 'http://localhost:3000'
export const UNKNOWN_PATH = '/api/[[...unknown]]'

const app = path.join(import.meta.dirname, '..', 'app')

/** Every route file under app/, by its path as OpenAPI writes it. */
export const routeFiles = new Map(
  readdirSync(app, { recursive: true, encoding: 'utf8' })
    .filter((file) => /(^|\/)route\.[jt]sx?$/.test(file))
    .map((file) => [`/${path.dirname(file).replaceAll(/\[(\w+)\]/g, '{$1}')}`, path.join(app, file)]),
)

export function serve(installation: Installation): void {
  vi.stubGlobal('opspilotInstallation', installation)
}

export async function keyHeaders(
  installation: Installation,
  role: KeyRole,
): Promise<{ authorization: string }> {
  const { key } = await createKey(asRole(installation, 'admin'), { name: role, role })
  return { authorization: `Bearer ${key}` }
}

export async function loadRoute(template: string): Promise<Handlers> {
  return (await import(routeFiles.get(template) ?? template)) as Handlers
}

type Init = Omit<RequestInit, 'headers'> & { headers?: Record<string, string> }

export async function call(method: keyof Handlers, url: string, init: Init = {}): Promise<Response> {
  const headers = { host: new URL(ORIGIN).host, ...init.headers }
  const request = new Request(ORIGIN + url, { ...init, method, headers, duplex: 'half' } as RequestInit)
  const { template, params } = match(new URL(request.url).pathname)
  return (await loadRoute(template))[method](request, { params: Promise.resolve(params) })
}

function match(pathname: string): { template: string; params?: Record<string, string> } {
  for (const template of routeFiles.keys()) {
    if (template === UNKNOWN_PATH) continue
    const found = new RegExp(`^${template.replaceAll(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`).exec(pathname)
    if (!found) continue
    const params = Object.entries(found.groups ?? {}).map(
      ([name, value]) => [name, decodeURIComponent(value)] as const,
    )
    return { template, params: found.groups && Object.fromEntries(params) }
  }
  return { template: UNKNOWN_PATH }
}
