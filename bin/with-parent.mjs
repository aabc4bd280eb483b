// Runs the script named first until standard input closes, as it does even when the parent is killed.
import { pathToFileURL } from 'node:url'

/** Requests under way may finish, but a live timeline never would. */
const GRACE_MS = 2000

process.stdin.resume().once('close', () => {
  setTimeout(() => process.exit(), GRACE_MS)
  process.kill(process.pid, 'SIGTERM')
})

process.argv.splice(1, 1)
await import(pathToFileURL(process.argv[1]).href)
