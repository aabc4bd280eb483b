import { createKey } from '@/lib/services/keys/create'
import { listKeys } from '@/lib/services/keys/list'
import { revokeKey } from '@/lib/services/keys/revoke'
import { asOperator } from './with-installation'

export async function create(name: string, options: { role: string; json?: boolean }): Promise<void> {
  await asOperator(async (ctx) => {
    const created = await createKey(ctx, { name, role: options.role })
    console.log(options.json ? JSON.stringify(created) : created.key)
  })
}

export async function list(options: { json?: boolean }): Promise<void> {
  const keys = await asOperator(listKeys)
  if (options.json) return console.log(JSON.stringify(keys))
  if (keys.length === 0) return console.error('There are no keys.')
  for (const { id, hint, role, name } of keys) console.log(`${id}  ${hint}…  ${role.padEnd(9)}  ${name}`)
}

export async function revoke(id: string): Promise<void> {
  await asOperator((ctx) => revokeKey(ctx, id))
}
