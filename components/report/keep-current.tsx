'use client'

import { useRouter } from 'next/navigation'
import { useEffect, useTransition } from 'react'
import { useIncident } from '@/components/incident/incident-context'

/** Has the server draw the page again, one request at a time, while the timeline is ahead of it. */
export function KeepCurrent({ renderedSeq }: { renderedSeq: number }): null {
  const router = useRouter()
  const behind = useIncident().incident.lastSeq > renderedSeq
  const [refreshing, startRefresh] = useTransition()
  useEffect(() => {
    if (behind && !refreshing) startRefresh(() => router.refresh())
  }, [behind, refreshing, router])
  return null
}
