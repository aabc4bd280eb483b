import { Lock } from 'lucide-react'
import type { Metadata } from 'next'
import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { pageContext } from '@/app/_server/session'
import { ApiKeys } from '@/components/settings/api-keys'
import { People } from '@/components/settings/people'
import { SendAlerts } from '@/components/settings/send-alerts'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { may } from '@/lib/domain/actor'
import { readSettings } from '@/lib/runtime/settings'
import { listPeople } from '@/lib/services/accounts/list'
import { listKeys } from '@/lib/services/keys/list'
import {
  addPersonAction,
  changeRoleAction,
  createKeyAction,
  removePersonAction,
  revokeKeyAction,
} from './actions'

export const metadata: Metadata = { title: 'Settings' }

export default async function SettingsPage(): Promise<ReactNode> {
  const ctx = await pageContext()
  if (!may(ctx.actor.role, 'administer')) {
    return (
      <>
        <PageHeader title="Settings" />
        <EmptyState
          icon={Lock}
          title="Settings are for admins"
          description="Ask an admin to add a person or to create an API key."
        />
      </>
    )
  }
  const [people, keys] = await Promise.all([listPeople(ctx), listKeys(ctx)])
  const origin = readSettings().publicUrl ?? `http://${(await headers()).get('host')}`
  return (
    <div className="max-w-3xl">
      <PageHeader title="Settings" />
      <div className="grid gap-10">
        <People
          people={people}
          ownId={ctx.actor.id}
          add={addPersonAction}
          changeRole={changeRoleAction}
          remove={removePersonAction}
        />
        <ApiKeys keys={keys} create={createKeyAction} revoke={revokeKeyAction} />
        <SendAlerts origin={origin} />
      </div>
    </div>
  )
}
