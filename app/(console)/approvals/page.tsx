import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { answer } from '@/app/_server/answer'
import { pageContext } from '@/app/_server/session'
import { DecidedList } from '@/components/approvals/decided-list'
import { Inbox } from '@/components/approvals/inbox'
import { LoadFailed } from '@/components/ui/list-states'
import { PageHeader } from '@/components/ui/page-header'
import { Pager } from '@/components/ui/pager'
import { TabLinks } from '@/components/ui/tab-links'
import { listApprovals } from '@/lib/services/approvals/list'
import { controlsFor } from '../incidents/controls-for'
import { listParams, type ListPageProps } from '../list-params'

export const metadata: Metadata = { title: 'Approvals' }

export default async function ApprovalsPage(props: ListPageProps): Promise<ReactNode> {
  const ctx = await pageContext()
  const params = await listParams(props, ['status'])
  const decided = params.status === 'closed'
  const approvals = await answer(() => listApprovals(ctx, { ...params, status: decided ? 'closed' : 'open' }))

  return (
    <div className="max-w-4xl">
      <PageHeader title="Approvals" description="Fixes that OpsPilot will not make without a person." />
      <TabLinks
        label="Tickets"
        className="-mt-3"
        tabs={[
          { href: '/approvals', label: 'Open', current: !decided },
          { href: '/approvals?status=closed', label: 'Decided', current: decided },
        ]}
      />
      {!approvals.ok && <LoadFailed noun="tickets" path="/approvals" message={approvals.message} />}
      {approvals.ok && !decided && (
        <Inbox
          key={params.cursor}
          initial={approvals.value}
          params={params}
          controls={controlsFor(ctx.actor)}
        />
      )}
      {approvals.ok && decided && (
        <>
          <DecidedList approvals={approvals.value.items} />
          <Pager path="/approvals" params={params} page={approvals.value} />
        </>
      )}
    </div>
  )
}
