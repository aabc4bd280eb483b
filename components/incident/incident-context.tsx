'use client'

import { createContext, use } from 'react'
import type { Evidence } from '@/lib/domain/evidence'
import type { IncidentDetail } from '@/lib/domain/views'
import type { Controls } from './controls'
import type { Timeline } from './use-timeline'

export interface LiveIncident extends Timeline {
  incident: IncidentDetail
  evidence: Evidence[]
  controls: Controls | null
}

export const IncidentContext = createContext<LiveIncident | null>(null)

/** The incident on the page, as it is now. */
export function useIncident(): LiveIncident {
  const live = use(IncidentContext)
  if (!live) throw new Error('useIncident needs an IncidentProvider above it')
  return live
}
