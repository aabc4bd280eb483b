import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import { cache } from 'react'
import type { Answer } from '@/lib/domain/queries'
import { isRefusal, Refusal } from '@/lib/domain/refusal'
import { consoleInstallation } from '@/lib/runtime/console-installation'
import { findUserActor } from '@/lib/services/accounts/find-user-actor'
import { setupToken } from '@/lib/services/accounts/setup-token'
import type { ServiceContext } from '@/lib/services/context'
import { answer } from './answer'
import { ASKED_FOR_HEADER, returnPath } from './return-path'
import { cookieHeaders } from './session-cookies'

/** Null when nobody is signed in. */
export async function userContext(): Promise<ServiceContext | null> {
  // Read first: it tells `next build` that the page is dynamic, before any database is opened.
  const cookies = await cookieHeaders()
  const installation = await consoleInstallation()
  const actor = await findUserActor(installation, cookies)
  return actor && { ...installation, actor }
}

export async function needsSetup(): Promise<boolean> {
  return (await setupToken(await consoleInstallation())) !== null
}

/** For pages and layouts, which share one look-up in a request. Sends a stranger to sign in. */
export const pageContext = cache(async (): Promise<ServiceContext> => {
  const ctx = await userContext()
  if (ctx) return ctx
  if (await needsSetup()) redirect('/setup')
  const next = returnPath((await headers()).get(ASKED_FOR_HEADER))
  redirect(`/sign-in?${new URLSearchParams({ next }).toString()}`)
})

/** For server actions: runs a verb as the signed-in user. */
export function act<T>(run: (ctx: ServiceContext) => Promise<T>): Promise<Answer<T>> {
  return answer(async () => {
    const ctx = await userContext()
    if (!ctx) throw new Refusal('unauthenticated', 'Your session has ended. Reload the page to sign in again')
    return run(ctx)
  })
}

export async function orNotFound<T>(promise: Promise<T>): Promise<T> {
  try {
    return await promise
  } catch (error) {
    if (isRefusal(error) && error.kind === 'not_found') notFound()
    throw error
  }
}
