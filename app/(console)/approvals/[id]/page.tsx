import type { Metadata } from 'next'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { orNotFound, pageContext } from '@/app/_server/session'
import { ApprovalDetail } from '@/components/approvals/approval-detail'
import { EvidenceSheet } from '@/components/evidence/evidence-sheet'
import { IncidentProvider } from '@/components/incident/incident-provider'
import { Button } from '@/components/ui/button'
import { PageHeader } from '@/components/ui/page-header'
import { getApproval } from '@/lib/services/approvals/get'
import { controlsFor } from '../../incidents/controls-for'
import { loadIncident } from '../../incidents/load-incident'

export const metadata: Metadata = { title: 'Approval' }

export default async function ApprovalPage({
  params,
}: {
  params: Promise<{ id: string }>
}): Promise<ReactNode> {
  const ctx = await pageContext()
  const approval = await orNotFound(getApproval(ctx, (await params).id))
  return (
    <IncidentProvider
      key={approval.id}
      initial={await loadIncident(approval.incidentId)}
      controls={controlsFor(ctx.actor)}
    >
      <div className="max-w-4xl">
        <PageHeader title={`Approval for INC-${approval.incident.number}`}>
          <Button asChild size="sm">
            <Link href="/approvals">All approvals</Link>
          </Button>
        </PageHeader>
        <ApprovalDetail approval={approval} />
      </div>
      <EvidenceSheet />
    </IncidentProvider>
  )
}
