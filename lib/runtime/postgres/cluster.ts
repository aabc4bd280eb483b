import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { accountFor, type Account } from './account'
import { findBinaries } from './binaries'

export const SUPERUSER = 'opspilot'

/** A folder that holds `data/` and `server.log`, with who and what runs it. */
interface Cluster {
  folder: string
  account: Account | null
  bin: string
}

function clusterIn(folder: string): Cluster {
  const account = accountFor(folder)
  const major = Number(fs.readFileSync(path.join(folder, 'data', 'PG_VERSION'), 'utf8'))
  return { folder, account, bin: findBinaries(account, { folder, major }) }
}

/**
 * `args` gets the path by which the program reaches the cluster's folder. Another account cannot walk
 * through a private home, so on Linux it is handed the folder already open, and no permission has to change.
 */
async function run(
  { folder, account, bin }: Cluster,
  program: string,
  args: (folder: string) => string[],
): Promise<void> {
  if (account && fs.statSync(folder).uid !== account.uid) {
    execFileSync('chown', ['-R', `${account.uid}:${account.gid}`, folder])
  }
  const opened = fs.openSync(folder, 'r')
  const reachedAs = account && process.platform === 'linux' ? '/proc/self/fd/3' : folder
  try {
    const child = spawn(path.join(bin, program), args(reachedAs), {
      ...account,
      cwd: '/',
      env: { PATH: process.env.PATH, LC_ALL: 'C', NODE_ENV: process.env.NODE_ENV },
      stdio: ['ignore', 'ignore', 'pipe', opened],
      // Ctrl+C must not interrupt it halfway.
      detached: true,
    })
    const [[code], errors] = await Promise.all([once(child, 'exit'), text(child.stderr!)])
    if (code !== 0) throw new Error(errors.trim().replaceAll('\n', ' '))
  } finally {
    fs.closeSync(opened)
  }
}

/** The folder appears only once it is complete. */
export async function createCluster(folder: string, password: string): Promise<void> {
  const account = accountFor(folder)
  const bin = findBinaries(account, null)
  const staging = `${folder}.new`
  fs.rmSync(staging, { recursive: true, force: true })
  fs.mkdirSync(staging, { mode: 0o700 })
  fs.writeFileSync(path.join(staging, 'password'), password)
  await run({ folder: staging, account, bin }, 'initdb', (at) => [
    `--pgdata=${at}/data`,
    `--username=${SUPERUSER}`,
    `--pwfile=${at}/password`,
    '--auth=scram-sha-256',
    '--encoding=UTF8',
    '--no-locale',
  ])
  fs.rmSync(path.join(staging, 'password'))
  fs.renameSync(staging, folder)
}

/** A killed server stays a zombie in a container with no init, and PostgreSQL takes that for alive. */
function forgetZombie(folder: string): void {
  const pidFile = path.join(folder, 'data', 'postmaster.pid')
  try {
    const status = fs.readFileSync(`/proc/${parseInt(fs.readFileSync(pidFile, 'utf8'))}/status`, 'utf8')
    if (/^State:\s+Z/m.test(status)) fs.rmSync(pidFile)
  } catch {
    // No such file, or no such process.
  }
}

export async function startCluster(folder: string, port: number): Promise<void> {
  forgetZombie(folder)
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c log_checkpoints=off`
  await run(clusterIn(folder), 'pg_ctl', (at) => [
    'start',
    `--pgdata=${at}/data`,
    `--log=${at}/server.log`,
    `--options=${options}`,
  ])
}

export async function stopCluster(folder: string): Promise<void> {
  await run(clusterIn(folder), 'pg_ctl', (at) => ['stop', `--pgdata=${at}/data`, '--mode=fast'])
}
