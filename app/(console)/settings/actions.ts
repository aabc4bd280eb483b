'use server'

import { refresh } from 'next/cache'
import { act } from '@/app/_server/session'
import type { NewKey, PersonView } from '@/lib/domain/access'
import type { Answer } from '@/lib/domain/queries'
import { addPerson } from '@/lib/services/accounts/add'
import { changeRole } from '@/lib/services/accounts/change-role'
import { removePerson } from '@/lib/services/accounts/remove'
import { createKey } from '@/lib/services/keys/create'
import { revokeKey } from '@/lib/services/keys/revoke'

export async function addPersonAction(input: unknown): Promise<Answer<PersonView>> {
  return act((ctx) => addPerson(ctx, input).finally(refresh))
}

export async function changeRoleAction(id: string, input: unknown): Promise<Answer<void>> {
  return act((ctx) => changeRole(ctx, id, input).finally(refresh))
}

export async function removePersonAction(id: string): Promise<Answer<void>> {
  return act((ctx) => removePerson(ctx, id).finally(refresh))
}

export async function createKeyAction(input: unknown): Promise<Answer<NewKey>> {
  return act((ctx) => createKey(ctx, input).finally(refresh))
}

export async function revokeKeyAction(id: string): Promise<Answer<void>> {
  return act((ctx) => revokeKey(ctx, id).finally(refresh))
}
