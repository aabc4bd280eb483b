import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { parseArgs } from 'node:util'
import { printLink } from '@/lib/cli/print-link'
import { withInstallation } from '@/lib/cli/with-installation'
import { requireFreePort } from '@/lib/runtime/console-address'
import { readSettings } from '@/lib/runtime/settings'
import { startConsole } from '@/lib/runtime/start-console'

const { values } = parseArgs({ options: { 'no-worker': { type: 'boolean' } } })
const settings = readSettings()
await requireFreePort(settings)

await withInstallation(async (installation, stop) => {
  const next = startConsole(settings, installation, {
    command: ['node_modules/next/dist/bin/next', 'dev', '--hostname', settings.host],
    stdout: 'inherit',
  })
  const worker = values['no-worker']
    ? null
    : spawn('tsx', ['watch', '--clear-screen=false', 'lib/cli/main.ts', 'worker'], { stdio: 'inherit' })
  const workerExit = worker && once(worker, 'exit')
  try {
    await printLink(settings, installation)
    await Promise.race([stop, next.failure])
  } finally {
    worker?.kill()
    await Promise.all([next.stop(), workerExit])
  }
})
