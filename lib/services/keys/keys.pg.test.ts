import { afterEach, beforeEach, expect, it } from 'vitest'
import { maskText } from '@/lib/domain/masking'
import { asRole, testInstallation } from '@/test/installation'
import { createKey } from './create'
import { findKeyActor } from './find-key-actor'
import { listKeys } from './list'
import { revokeKey } from './revoke'

let admin
beforeEach(async () => {
  admin = asRole(await testInstallation(), 'admin')
})
afterEach(() => admin.close())

it('works before any account exists, and until it is revoked', async () => {
  const { id, key } = await createKey(admin, { name: 'alertmanager', role: 'ingest' })
  expect(await findKeyActor(admin, key)).toEqual({ kind: 'key', id, name: 'alertmanager', role: 'ingest' })
  expect(await listKeys(admin)).toMatchObject([{ id, hint: key.slice(0, 10) }])

  await revokeKey(admin, id)
  expect(await findKeyActor(admin, key)).toBeNull()
  expect(await listKeys(admin)).toEqual([])
  await expect(revokeKey(admin, id)).rejects.toThrow(/already revoked/)
  const entries = await admin.db.auditEntry.findMany({ orderBy: { id: 'asc' } })
  expect(entries.map(({ verb }) => verb)).toEqual(['key.create', 'key.revoke'])
})

it('is stored nowhere, and is masked where it turns up in text', async () => {
  const { key } = await createKey(admin, { name: 'ci', role: 'viewer' })
  expect(
    JSON.stringify([await admin.db.apiKey.findMany(), await admin.db.auditEntry.findMany()]),
  ).not.toContain(key)
  expect(maskText(`sent ${key}`)).toBe('sent [masked]')
})

it.each(['viewer', 'responder', 'ingest'])('cannot be managed by the %s role', async (role) => {
  const { id } = await createKey(admin, { name: 'ci', role })
  const ctx = asRole(admin, role)
  const results = await Promise.allSettled([
    createKey(ctx, { name: 'x', role }),
    listKeys(ctx),
    revokeKey(ctx, id),
  ])
  expect(results.map(({ reason }) => reason?.kind)).toEqual(Array(3).fill('forbidden'))
})

it('names the field at fault', async () => {
  await expect(createKey(admin, { name: ' ', role: 'root' })).rejects.toThrow(/^name: give a name; role: /)
})
