import type { ReactNode } from 'react'
import { Overview } from '@/components/incident/overview'

export default function OverviewPage(): ReactNode {
  return <Overview />
}
