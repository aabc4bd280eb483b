'use client'

import type { ReactNode } from 'react'
import { IncidentAction } from '@/components/actions/incident-action'
import { MainProof } from '@/components/evidence/main-proof'
import { useIncident } from '@/components/incident/incident-context'
import type { ApprovalView } from '@/lib/domain/views'
import { IncidentLine } from './incident-line'

export function ApprovalDetail({ approval }: { approval: ApprovalView }): ReactNode {
  const { incident } = useIncident()
  const action = incident.actions.find(({ id }) => id === approval.actionId) ?? approval.action
  return (
    <div className="space-y-7">
      <IncidentAction action={action} context={<IncidentLine {...approval} incident={incident} />} />
      {action.candidateRank === 0 && <MainProof />}
    </div>
  )
}
