import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { pageContext } from '@/app/_server/session'
import { PasswordForm } from '@/components/settings/password-form'
import { Card, Section } from '@/components/ui/card'
import { PageHeader } from '@/components/ui/page-header'
import { changePasswordAction } from './actions'

export const metadata: Metadata = { title: 'Your account' }

export default async function AccountPage(): Promise<ReactNode> {
  const { actor } = await pageContext()
  return (
    <div className="max-w-md">
      <PageHeader
        title="Your account"
        description={`You are signed in as ${actor.name}, with the ${actor.role} role.`}
      />
      <Section title="Password" description="Changing it signs you out on your other devices.">
        <Card className="p-5">
          <PasswordForm changePassword={changePasswordAction} />
        </Card>
      </Section>
    </div>
  )
}
