'use client'

import { ArrowRight } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { SeverityWord } from '@/components/labels/incident-badges'
import { Badge } from '@/components/ui/badge'
import { OutOfDate } from '@/components/ui/list-states'
import { Pager } from '@/components/ui/pager'
import type { Params } from '@/components/ui/search-string'
import { SteadyList } from '@/components/ui/steady-list'
import { Time } from '@/components/ui/time'
import { useLiveList } from '@/components/ui/use-live-list'
import { plural } from '@/lib/domain/format'
import type { AlertView, Page } from '@/lib/domain/views'

interface AlertListProps {
  initial: Page<AlertView>
  params: Params
  /** What to show while there are no rows. */
  empty: ReactNode
}

export function AlertList({ initial, params, empty }: AlertListProps): ReactNode {
  const { page, outOfDate } = useLiveList('alerts', params, initial)
  return (
    <>
      {page.items.length === 0 ? (
        empty
      ) : (
        <SteadyList
          label="Alerts"
          caption={plural(page.total, 'alert')}
          rows={page.items}
          keyOf={({ fingerprint, startsAt }) => `${fingerprint} ${startsAt}`}
        >
          {(alert) => <AlertRow {...alert} />}
        </SteadyList>
      )}
      <Pager path="/alerts" params={params} page={page} />
      {outOfDate && <OutOfDate />}
    </>
  )
}

function AlertRow({
  name,
  status,
  severity,
  service,
  summary,
  labels,
  startsAt,
  incidentId,
}: AlertView): ReactNode {
  const otherLabels = Object.entries(labels).filter(
    ([label]) => label !== 'alertname' && label !== 'severity',
  )
  return (
    <li className="flex gap-x-6 gap-y-2 px-4 py-3 max-md:flex-col md:items-center">
      <div className="min-w-0 flex-1 space-y-0.5">
        <p className="flex flex-wrap items-baseline gap-x-2.5 text-[13px]">
          <span className="min-w-0 text-sm font-medium">{name}</span>
          {severity && <SeverityWord severity={severity} />}
          <span className="min-w-0 text-muted-foreground">{service}</span>
        </p>
        {summary && <p className="line-clamp-2 text-[13px]">{summary}</p>}
        <p className="line-clamp-2 font-mono text-xs/5 text-muted-foreground">
          {otherLabels.map(([label, value]) => `${label}=${value}`).join(', ')}
        </p>
      </div>
      <div className="flex items-center gap-4 text-[13px] text-muted-foreground">
        <span className="flex w-18">
          {status === 'firing' ? <Badge tone="danger">Firing</Badge> : <Badge>Resolved</Badge>}
        </span>
        <Time at={startsAt} format="relative" className="w-24 text-left" />
        <span className="ml-auto flex w-20 justify-end">
          {incidentId && (
            <Link
              href={`/incidents/${incidentId}`}
              prefetch={false}
              aria-label={`Incident of ${name}`}
              className="-my-2 flex items-center gap-1 py-2 font-medium text-accent hover:underline"
            >
              Incident
              <ArrowRight className="size-3.5" />
            </Link>
          )}
        </span>
      </div>
    </li>
  )
}
