import { isIPv6 } from 'node:net'
import { messageOf, Refusal } from '@/lib/domain/refusal'
import { freePort } from './free-port'
import type { Settings } from './settings'

type Address = Pick<Settings, 'host' | 'port' | 'publicUrl'>

const LOOPBACK_OF: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' }

/** Where this machine reaches the console. */
export function localUrl({ host, port }: Address): string {
  const ip = LOOPBACK_OF[host] ?? host
  return `http://${isIPv6(ip) ? `[${ip}]` : ip}:${port}`
}

/** Where people reach it. */
export function linkUrl(address: Address): string {
  return address.publicUrl ?? localUrl(address).replace('//127.0.0.1:', '//localhost:')
}

export async function requireFreePort({ host, port }: Address): Promise<void> {
  try {
    await freePort(host, port)
  } catch (error) {
    throw new Refusal(
      'conflict',
      (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
        ? `Port ${port} is in use. Stop what listens there, or set PORT to another.`
        : `Cannot listen on ${host}, port ${port} (${messageOf(error)}). Check OPSPILOT_HOST and PORT.`,
    )
  }
}
