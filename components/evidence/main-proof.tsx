'use client'

import type { ReactNode } from 'react'
import { useIncident } from '@/components/incident/incident-context'
import { Section } from '@/components/ui/card'
import { chooseProof } from './choose-proof'
import { EvidenceCard } from './evidence-card'

export function MainProof(): ReactNode {
  const { incident, evidence } = useIncident()
  const { diagnosis } = incident
  const best = diagnosis?.candidates[0]
  const proof = best ? chooseProof(best, evidence) : []
  if (!diagnosis || diagnosis.verdict === 'insufficient' || proof.length === 0) return null
  return (
    <Section title="Main evidence" description={diagnosis.verdictReason}>
      <div className="space-y-3">
        {proof.map((item) => (
          <EvidenceCard key={item.id} evidence={item} />
        ))}
      </div>
    </Section>
  )
}
