import { requireFreePort } from '@/lib/runtime/console-address'
import { packagePath } from '@/lib/runtime/package-path'
import { readSettings } from '@/lib/runtime/settings'
import { startConsole } from '@/lib/runtime/start-console'
import { printLink } from './print-link'
import { withInstallation } from './with-installation'
import { withWorker } from './worker'

export async function start(): Promise<void> {
  const settings = readSettings()
  await requireFreePort(settings)
  // The worker comes first: it creates the queues that the console writes to.
  await withInstallation((installation, stop) =>
    withWorker(installation, async () => {
      const command = [packagePath('dist', 'console', 'server.js')]
      const server = startConsole(settings, installation, { command, stdout: 'ignore' })
      const serve = async (): Promise<never> => {
        await server.ready()
        await printLink(settings, installation)
        return server.failure
      }
      await Promise.race([stop, serve()]).finally(server.stop)
    }),
  )
}
