'use server'

import { redirect } from 'next/navigation'
import { answer } from '@/app/_server/answer'
import { returnPath } from '@/app/_server/return-path'
import { setCookies } from '@/app/_server/session-cookies'
import type { Refused } from '@/components/sign-in/entrance-action'
import { consoleInstallation } from '@/lib/runtime/console-installation'
import { setUp } from '@/lib/services/accounts/set-up'
import { signIn } from '@/lib/services/accounts/sign-in'
import type { Installation } from '@/lib/services/context'

/** Does what comes first, if anything, then signs the person in and leads them on. */
async function enter(
  form: FormData,
  first?: (installation: Installation, input: unknown) => Promise<void>,
): Promise<Refused> {
  const input = Object.fromEntries(form)
  const answered = await answer(async () => {
    const installation = await consoleInstallation()
    await first?.(installation, input)
    await setCookies(await signIn(installation, input))
  })
  if (answered.ok) redirect(returnPath(input.next))
  const typed = (name: string): string => (typeof input[name] === 'string' ? input[name] : '')
  return { message: answered.message, name: typed('name'), email: typed('email') }
}

export async function signInAction(_last: Refused | null, form: FormData): Promise<Refused> {
  return enter(form)
}

export async function setUpAction(_last: Refused | null, form: FormData): Promise<Refused> {
  return enter(form, setUp)
}
