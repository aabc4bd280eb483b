'use client'

import type { ReactNode } from 'react'
import { OutOfDate } from '@/components/ui/list-states'
import { Pager } from '@/components/ui/pager'
import type { Params } from '@/components/ui/search-string'
import { SteadyList } from '@/components/ui/steady-list'
import { useLiveList } from '@/components/ui/use-live-list'
import { plural } from '@/lib/domain/format'
import type { IncidentView, Page } from '@/lib/domain/views'
import { IncidentRow } from './incident-row'

interface IncidentListProps {
  initial: Page<IncidentView>
  params: Params
  mayRespond: boolean
  /** What to show while there are no rows. */
  empty: ReactNode
}

export function IncidentList({ initial, params, mayRespond, empty }: IncidentListProps): ReactNode {
  const { page, outOfDate } = useLiveList('incidents', params, initial)
  return (
    <>
      {page.items.length === 0 ? (
        empty
      ) : (
        <SteadyList
          label="Incidents"
          caption={plural(page.total, 'incident')}
          rows={page.items}
          keyOf={({ id }) => id}
        >
          {(incident) => <IncidentRow incident={incident} mayRespond={mayRespond} />}
        </SteadyList>
      )}
      <Pager path="/incidents" params={params} page={page} />
      {outOfDate && <OutOfDate />}
    </>
  )
}
