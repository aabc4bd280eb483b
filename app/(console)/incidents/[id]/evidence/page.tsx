import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { EvidenceList } from '@/components/evidence/evidence-list'

export const metadata: Metadata = { title: 'Evidence' }

export default function EvidencePage(): ReactNode {
  return <EvidenceList />
}
