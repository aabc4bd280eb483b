import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { returnPath } from '@/app/_server/return-path'
import { needsSetup, userContext } from '@/app/_server/session'
import { SignInForm } from '@/components/sign-in/sign-in-form'
import { PageHeader } from '@/components/ui/page-header'
import { signInAction } from '../actions'

export const metadata: Metadata = { title: 'Sign in' }

interface SignInPageProps {
  searchParams: Promise<{ next?: string | string[] }>
}

export default async function SignInPage({ searchParams }: SignInPageProps): Promise<ReactNode> {
  const next = returnPath((await searchParams).next)
  if (await userContext()) redirect(next)
  if (await needsSetup()) redirect('/setup')
  return (
    <>
      <PageHeader title="Sign in" description="If you have no account, ask an admin to add you." />
      <SignInForm next={next} signIn={signInAction} />
    </>
  )
}
