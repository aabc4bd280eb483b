'use client'

import type { ReactNode } from 'react'
import { Exhibit } from '@/components/evidence/exhibit'
import { useIncident } from '@/components/incident/incident-context'
import type { ActionView } from '@/lib/domain/views'
import { ActionCard } from './action-card'
import { tellingMeasurement } from './telling-measurement'

/** An action on a page that holds its incident's evidence. */
export function IncidentAction({ action, context }: { action: ActionView; context?: ReactNode }): ReactNode {
  const { evidence, controls } = useIncident()
  const telling = tellingMeasurement(action.outcome?.measurements ?? [])
  const charted = evidence.find(({ id }) => id === telling?.evidenceId)
  return (
    <ActionCard
      action={action}
      evidence={evidence}
      controls={controls}
      context={context}
      chart={charted && <Exhibit evidence={charted} />}
    />
  )
}
