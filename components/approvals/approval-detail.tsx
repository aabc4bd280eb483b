'use client'

import type { ReactNode } from 'react'
import { ActionCard } from '@/components/actions/action-card'
import { MainProof } from '@/components/evidence/main-proof'
import { useIncident } from '@/components/incident/incident-context'
import type { ApprovalView } from '@/lib/domain/views'
import { IncidentLine } from './incident-line'

export function ApprovalDetail({ approval }: { approval: ApprovalView }): ReactNode {
  const { incident, evidence, controls } = useIncident()
  const action = incident.actions.find(({ id }) => id === approval.actionId) ?? approval.action
  return (
    <div className="space-y-7">
      <ActionCard
        action={action}
        evidence={evidence}
        controls={controls}
        context={<IncidentLine {...approval} incident={incident} />}
      />
      <MainProof />
    </div>
  )
}
