'use client'

import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { Notice } from '@/components/ui/notice'
import { Time } from '@/components/ui/time'
import { useIncident } from './incident-context'

export function Freezes(): ReactNode {
  const { incident, controls } = useIncident()
  return incident.freezes.map(({ service, reason, since }) => (
    <Notice key={service} tone="warning">
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-64">
          <p className="font-medium">
            Automation on {service} is frozen since <Time at={since} />
          </p>
          <p>
            {incident.statusReason.includes(reason)
              ? 'OpsPilot changes nothing there until a person lifts the freeze.'
              : reason}
          </p>
        </div>
        {controls && (
          <ConfirmDialog
            trigger={<Button size="sm">Lift the freeze</Button>}
            title={`Lift the freeze on ${service}?`}
            description="OpsPilot may then change this service again, as its mode allows. Check first that it is in a state that you understand."
            confirmLabel={`Lift the freeze on ${service}`}
            action={() => controls.liftFreeze(incident.id, service)}
          />
        )}
      </div>
    </Notice>
  ))
}
