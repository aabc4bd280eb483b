import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { pageContext } from '@/app/_server/session'
import { EvidenceSheet } from '@/components/evidence/evidence-sheet'
import { IncidentHeader } from '@/components/incident/incident-header'
import { IncidentProvider } from '@/components/incident/incident-provider'
import { controlsFor } from '../controls-for'
import { loadIncident } from '../load-incident'

interface Props {
  params: Promise<{ id: string }>
  children: ReactNode
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { number, title } = (await loadIncident((await params).id)).incident
  return { title: { default: `INC-${number}: ${title}`, template: `%s · INC-${number} · OpsPilot` } }
}

export default async function IncidentLayout({ params, children }: Props): Promise<ReactNode> {
  const { id } = await params
  const { actor } = await pageContext()
  return (
    <IncidentProvider key={id} initial={await loadIncident(id)} controls={controlsFor(actor)}>
      <IncidentHeader />
      {children}
      <EvidenceSheet />
    </IncidentProvider>
  )
}
