import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto'

const CIPHER = 'aes-256-gcm'

/** Each action has a key of its own, so a sealed value opens for no other. */
function keyFor(secret: string, actionId: string): Buffer {
  return Buffer.from(hkdfSync('sha256', secret, actionId, 'opspilot rollback point', 32))
}

/** Gives the nonce, the ciphertext and the tag in base64url, joined by dots. */
export function seal(text: string, secret: string, actionId: string): string {
  const nonce = randomBytes(12)
  const cipher = createCipheriv(CIPHER, keyFor(secret, actionId), nonce)
  const body = Buffer.concat([cipher.update(text), cipher.final()])
  return [nonce, body, cipher.getAuthTag()].map((part) => part.toString('base64url')).join('.')
}

export function unseal(sealed: string, secret: string, actionId: string): string {
  const [nonce, body, tag] = sealed.split('.').map((part) => Buffer.from(part, 'base64url')) as [
    Buffer,
    Buffer,
    Buffer,
  ]
  const decipher = createDecipheriv(CIPHER, keyFor(secret, actionId), nonce, {
    authTagLength: 16,
  }).setAuthTag(tag)
  return Buffer.concat([decipher.update(body), decipher.final()]).toString()
}
