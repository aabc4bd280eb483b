import type { Metadata } from 'next'
import { redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { needsSetup } from '@/app/_server/session'
import { SetupForm } from '@/components/sign-in/setup-form'
import { PageHeader } from '@/components/ui/page-header'
import { setUpAction } from '../actions'

export const metadata: Metadata = { title: 'Set up' }

interface SetupPageProps {
  searchParams: Promise<{ token?: string | string[] }>
}

export default async function SetupPage({ searchParams }: SetupPageProps): Promise<ReactNode> {
  const { token } = await searchParams
  if (!(await needsSetup())) redirect('/sign-in')
  return (
    <>
      <PageHeader
        title="Set up OpsPilot"
        description="Make the first account. It is an admin, and can add the others."
      />
      <SetupForm token={typeof token === 'string' ? token : ''} setUp={setUpAction} />
    </>
  )
}
