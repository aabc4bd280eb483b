import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Installation } from '@/lib/services/context'
import { localUrl } from './console-address'
import { packagePath } from './package-path'
import type { Settings } from './settings'

const POLL_MS = 50
const READY_TIMEOUT_MS = 120_000
const KILL_AFTER_MS = 5000

export interface ConsoleProcess {
  /** Resolves once requests can be served. */
  ready(): Promise<void>
  /** Rejects when the process ends, and never resolves. */
  failure: Promise<never>
  stop(): Promise<void>
}

interface Server {
  /** A script and its arguments. */
  command: string[]
  stdout: 'inherit' | 'ignore'
}

/** Runs Next.js in a process of its own, so that analysis never stalls a page. */
export function startConsole(settings: Settings, installation: Installation, server: Server): ConsoleProcess {
  const child = spawn(process.execPath, [packagePath('bin', 'with-parent.mjs'), ...server.command], {
    env: {
      ...process.env,
      OPSPILOT_HOME: settings.home,
      OPSPILOT_SECRET: installation.secret,
      OPSPILOT_URL: settings.publicUrl,
      DATABASE_URL: installation.databaseUrl,
      HOSTNAME: settings.host,
      PORT: String(settings.port),
      NEXT_TELEMETRY_DISABLED: '1',
    },
    stdio: ['pipe', server.stdout, 'inherit'],
    // Ctrl+C then reaches only this process, which stops things in order.
    detached: true,
  })
  const exit = once(child, 'exit')
  const failure = exit.then(([code, signal]) => {
    throw new Error(`The console stopped (${signal ?? `exit code ${code}`}).`)
  })
  failure.catch(() => {})

  return {
    failure,
    async ready() {
      const signal = AbortSignal.timeout(READY_TIMEOUT_MS)
      while (!signal.aborted) {
        const answer = fetch(`${localUrl(settings)}/api/health`, { signal }).catch(() => null)
        if ((await Promise.race([failure, answer]))?.ok) return
        await sleep(POLL_MS)
      }
      throw new Error(`The console did not answer within ${READY_TIMEOUT_MS / 1000} seconds.`)
    },
    async stop() {
      const kill = setTimeout(() => child.kill('SIGKILL'), KILL_AFTER_MS)
      child.stdin?.destroy()
      await exit.finally(() => clearTimeout(kill))
    },
  }
}
