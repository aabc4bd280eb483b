import { execFileSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { Refusal } from '@/lib/domain/refusal'

export interface Account {
  uid: number
  gid: number
}

function accountNamed(name: string): Account | null {
  const id = (flag: string): number => Number(execFileSync('id', [flag, name], { stdio: 'pipe' }))
  try {
    return { uid: id('-u'), gid: id('-g') }
  } catch {
    return null
  }
}

/** Who runs the cluster in this folder, since PostgreSQL refuses root. Null means the current user. */
export function accountFor(folder: string): Account | null {
  if (process.getuid?.() !== 0) return null
  const owner = statSync(folder, { throwIfNoEntry: false })
  if (owner && owner.uid !== 0) return { uid: owner.uid, gid: owner.gid }
  const account = accountNamed('postgres') ?? accountNamed('nobody')
  if (account) return account
  throw new Refusal(
    'invalid',
    'PostgreSQL does not run as root, and there is no user "postgres" or "nobody". Run as another user, or set DATABASE_URL.',
  )
}
