'use server'

import { redirect } from 'next/navigation'
import { consoleInstallation } from '@/lib/runtime/console-installation'
import { endSession } from '@/lib/services/accounts/end-session'
import { cookieHeaders, setCookies } from './session-cookies'

export async function signOut(): Promise<void> {
  await setCookies(await endSession(await consoleInstallation(), await cookieHeaders()))
  redirect('/sign-in')
}
