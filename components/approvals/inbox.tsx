'use client'

import { useQuery } from '@tanstack/react-query'
import { CheckCheck } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { ActionCard } from '@/components/actions/action-card'
import { needsPerson } from '@/components/actions/action-state'
import { EvidencePage } from '@/components/evidence/evidence-link'
import type { Controls } from '@/components/incident/controls'
import { EmptyState } from '@/components/ui/empty-state'
import { fetchJson } from '@/components/ui/fetch-json'
import { arrivals, keepPlaces } from '@/components/ui/keep-places'
import { OutOfDate } from '@/components/ui/list-states'
import { Pager } from '@/components/ui/pager'
import type { Params } from '@/components/ui/search-string'
import { useLiveList } from '@/components/ui/use-live-list'
import type { ApprovalView, IncidentDetail, Page } from '@/lib/domain/views'
import { IncidentLine } from './incident-line'

const idOf = ({ id }: ApprovalView): string => id

interface InboxProps {
  initial: Page<ApprovalView>
  params: Params
  controls: Controls | null
}

/** A ticket keeps its place once decided, and shows what came of it. New ones join at the end. */
export function Inbox({ initial, params, controls }: InboxProps): ReactNode {
  const { page, outOfDate } = useLiveList('approvals', { ...params, status: 'open' }, initial)
  const [seen, setSeen] = useState(page.items)
  const added = arrivals(seen, page.items, idOf)
  if (added.length > 0) setSeen([...seen, ...added])

  return (
    <div className="space-y-4">
      {seen.length === 0 && (
        <EmptyState
          icon={CheckCheck}
          tone="success"
          title="Nothing waits for a decision"
          description="When a fix needs a person, its ticket appears here."
        />
      )}
      {keepPlaces(seen, page.items, idOf).map((approval) => (
        <Ticket
          key={approval.id}
          approval={approval}
          listed={page.items.includes(approval)}
          controls={controls}
        />
      ))}
      <Pager path="/approvals" params={params} page={page} />
      {outOfDate && <OutOfDate />}
    </div>
  )
}

function Ticket({
  approval,
  listed,
  controls,
}: {
  approval: ApprovalView
  listed: boolean
  controls: Controls | null
}): ReactNode {
  const actionIn = (incident?: IncidentDetail): ApprovalView['action'] | undefined =>
    incident?.actions.find(({ id }) => id === approval.actionId)
  // Once it has left the list, its incident tells the rest.
  const { data } = useQuery({
    queryKey: ['approvals', 'incident-of', approval.id],
    queryFn: () => fetchJson<IncidentDetail>(`/api/v1/incidents/${approval.incidentId}`),
    enabled: !listed,
    refetchInterval({ state }) {
      const action = actionIn(state.data)
      return !action || action.status === 'running' || needsPerson(action) ? 1500 : false
    },
  })
  const later = listed ? undefined : data
  return (
    <EvidencePage value={`/approvals/${approval.id}`}>
      <ActionCard
        action={actionIn(later) ?? approval.action}
        evidence={approval.evidence}
        controls={controls}
        context={<IncidentLine {...approval} incident={later ?? approval.incident} />}
      />
    </EvidencePage>
  )
}
