import { createHash } from 'node:crypto'

export const KEY_PREFIX = 'opk_'

/** A key is 256 random bits, so a fast hash protects it as well as a slow one would. */
export function keyHash(key: string): string {
  return createHash('sha256').update(key).digest('hex')
}
