'use client'

import { ChartNoAxesGantt } from 'lucide-react'
import type { ReactNode } from 'react'
import { useIncident } from '@/components/incident/incident-context'
import { EmptyState } from '@/components/ui/empty-state'
import { Notice } from '@/components/ui/notice'
import type { TraceSpan } from '@/lib/domain/views'
import { TraceViewer } from './trace-viewer'
import { useSpans } from './use-spans'

export function LiveTrace({ initial }: { initial: TraceSpan[] }): ReactNode {
  const { data: spans = initial, error } = useSpans(useIncident().incident, initial)
  return (
    <>
      {error && (
        <Notice tone="warning" title="The trace could not be refreshed" className="mb-4">
          {error.message}
        </Notice>
      )}
      {spans.length > 0 ? (
        <TraceViewer spans={spans} />
      ) : (
        <EmptyState
          icon={ChartNoAxesGantt}
          title="Nothing has been traced yet"
          description="Each workflow, agent, skill and tool call appears here when it ends."
        />
      )}
    </>
  )
}
