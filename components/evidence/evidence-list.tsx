'use client'

import { ScanSearch } from 'lucide-react'
import type { ReactNode } from 'react'
import { useIncident } from '@/components/incident/incident-context'
import { Section } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { groupEvidence } from '@/lib/domain/group-evidence'
import { EvidenceCard } from './evidence-card'

export function EvidenceList(): ReactNode {
  const { incident, evidence } = useIncident()
  if (evidence.length === 0) {
    return incident.status === 'investigating' ? (
      <EmptyState
        icon={ScanSearch}
        title="No evidence yet"
        description="It appears here as the agents find it."
      />
    ) : (
      <EmptyState
        icon={ScanSearch}
        title="No evidence was found"
        description="The overview says which sources could not be read, and what to collect."
      />
    )
  }
  return (
    <div className="space-y-7">
      {groupEvidence(incident, evidence).map(({ title, items }) => (
        <Section key={title} title={title}>
          <div className="grid grid-cols-1 gap-3 xl:grid-cols-2">
            {items.map((item) => (
              <EvidenceCard key={item.id} evidence={item} />
            ))}
          </div>
        </Section>
      ))}
    </div>
  )
}
