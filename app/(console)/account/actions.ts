'use server'

import { act } from '@/app/_server/session'
import { setCookies } from '@/app/_server/session-cookies'
import type { Answer } from '@/lib/domain/queries'
import { changePassword } from '@/lib/services/accounts/change-password'

export async function changePasswordAction(_last: unknown, form: FormData): Promise<Answer<void>> {
  return act(async (ctx) => setCookies(await changePassword(ctx, Object.fromEntries(form))))
}
