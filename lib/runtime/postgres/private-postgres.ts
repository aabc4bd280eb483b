import { randomBytes } from 'node:crypto'
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { lock } from 'proper-lockfile'
import { isRefusal, messageOf, Refusal } from '@/lib/domain/refusal'
import { freePort } from '../free-port'
import { createCluster, startCluster, stopCluster, SUPERUSER } from './cluster'

const HOST = '127.0.0.1'
const START_TIMEOUT_MS = 30_000
const RETRY_MS = 200
/** Every user of the cluster holds this advisory lock shared. A killed user's hold ends with its connection. */
const IN_USE = `hashtext('opspilot.private-postgres')`

export interface PrivatePostgres {
  url: string
  /** Stops the server, unless another process still uses it. */
  release(): Promise<void>
}

const clusterFolder = (home: string): string => path.join(home, 'postgres')
const urlFile = (home: string): string => path.join(home, 'database-url')

function saveUrl(home: string, url: URL): void {
  writeFileSync(`${urlFile(home)}.new`, `${url.href}\n`, { mode: 0o600, flush: true })
  renameSync(`${urlFile(home)}.new`, urlFile(home))
}

function savedUrl(home: string): URL {
  return new URL(readFileSync(urlFile(home), 'utf8'))
}

/** Creating, starting, joining and stopping take turns, across processes. */
async function inTurn<T>(home: string, run: () => Promise<T>): Promise<T> {
  const unlock = await lock(clusterFolder(home), {
    realpath: false,
    retries: { retries: 1200, factor: 1, minTimeout: 100 },
  })
  try {
    return await run()
  } finally {
    await unlock()
  }
}

async function create(home: string): Promise<void> {
  const password = randomBytes(24).toString('hex')
  const port = await freePort(HOST)
  saveUrl(home, new URL(`postgresql://${SUPERUSER}:${password}@${HOST}:${port}/postgres?sslmode=disable`))
  await createCluster(clusterFolder(home), password)
}

async function hold(url: URL): Promise<pg.Client> {
  const client = new pg.Client({ connectionString: url.href, connectionTimeoutMillis: 5000 })
  // A lost connection also emits 'end', which is where it is handled.
  client.on('error', () => {})
  try {
    await client.connect()
    await client.query(`SELECT pg_advisory_lock_shared(${IN_USE})`)
    return client
  } catch (error) {
    await client.end()
    throw error
  }
}

async function start(home: string): Promise<pg.Client> {
  const url = savedUrl(home)
  // The same port if it is free, so that running processes find the server again after a crash.
  const port = await freePort(HOST, Number(url.port)).catch(() => freePort(HOST))
  await startCluster(clusterFolder(home), port)
  // Only then, or a command run as root would take the file from the home's owner.
  if (port !== Number(url.port)) saveUrl(home, Object.assign(url, { port: String(port) }))
  return hold(url)
}

/** A server that was just killed, or is recovering, neither answers nor lets another start: so try again. */
async function join(home: string): Promise<pg.Client> {
  const deadlineMs = Date.now() + START_TIMEOUT_MS
  for (;;) {
    try {
      return await hold(savedUrl(home)).catch(() => start(home))
    } catch (error) {
      if (isRefusal(error)) throw error
      if (Date.now() > deadlineMs) {
        const log = path.join(clusterFolder(home), 'server.log')
        throw new Refusal(
          'conflict',
          `The private PostgreSQL did not start (see ${log}): ${messageOf(error)}`,
        )
      }
      await sleep(RETRY_MS)
    }
  }
}

/** Joins the PostgreSQL under `home`, creating and starting it if need be, and keeps it up until released. */
export async function joinPrivatePostgres(home: string): Promise<PrivatePostgres> {
  let held: Promise<pg.Client>
  const rejoin = (): void => {
    held = inTurn(home, () => join(home)).then(watched)
    held.catch((error) => console.error(messageOf(error)))
  }
  const watched = (client: pg.Client): pg.Client => client.once('end', rejoin)

  held = inTurn(home, async () => {
    if (!existsSync(clusterFolder(home))) await create(home)
    return join(home)
  }).then(watched)
  await held

  return {
    url: savedUrl(home).href,
    async release() {
      const client = (await held).off('end', rejoin)
      await inTurn(home, async () => {
        const { rows } = await client
          .query<{ last: boolean }>(
            `SELECT pg_try_advisory_lock(${IN_USE}) AS last, pg_advisory_unlock_all()`,
          )
          .finally(() => client.end())
        if (rows[0]?.last) await stopCluster(clusterFolder(home))
      })
    },
  }
}
