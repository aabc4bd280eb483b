import { once } from 'node:events'
import { createServer, type AddressInfo } from 'node:net'

/** Resolves with the port if it can be listened on, and with any free one for 0. */
export async function freePort(host: string, port = 0): Promise<number> {
  const server = createServer((socket) => socket.destroy()).listen(port, host)
  await once(server, 'listening')
  const address = server.address() as AddressInfo
  await once(server.close(), 'close')
  return address.port
}
