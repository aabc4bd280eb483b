'use client'

import { Activity, CircleCheck, Siren, Ticket, TriangleAlert, User, type LucideIcon } from 'lucide-react'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import { EvidenceLinks } from '@/components/evidence/evidence-link'
import { agentLabels } from '@/components/labels/agents'
import type { Label } from '@/components/labels/incident-badges'
import { Card, Section } from '@/components/ui/card'
import { cn } from '@/components/ui/cn'
import { Time } from '@/components/ui/time'
import { toneText, toneTint, type Tone } from '@/components/ui/tone'
import type { TimelineEvent } from '@/lib/domain/views'
import { isBusy } from './agent-steps'
import type { StreamState } from './follow-timeline'
import { useIncident } from './incident-context'

const NEAR_END_PX = 48

const streamLabels: Record<StreamState, Label> = {
  connecting: { text: 'Connecting', tone: 'neutral' },
  live: { text: 'Live', tone: 'success' },
  down: { text: 'Reconnecting', tone: 'warning' },
}

interface Marker {
  icon: LucideIcon
  tone: Tone
}

const turningPoints: Partial<Record<TimelineEvent['kind'], Marker>> = {
  opened: { icon: Siren, tone: 'danger' },
  ticket: { icon: Ticket, tone: 'warning' },
  escalated: { icon: TriangleAlert, tone: 'danger' },
  closed: { icon: CircleCheck, tone: 'success' },
}

function markerOf({ kind, by }: TimelineEvent): Marker {
  if (by.kind === 'person') return { icon: User, tone: 'info' }
  return (
    turningPoints[kind] ?? {
      icon: by.kind === 'agent' ? agentLabels[by.name].icon : Activity,
      tone: 'neutral',
    }
  )
}

export function Timeline({ className }: { className?: string }): ReactNode {
  const { incident, events, stream } = useIncident()
  // For someone who came to watch, its end stays above the fold. For a reader it takes the screen's height.
  const [watching] = useState(isBusy(incident))
  const scroller = useRef<HTMLDivElement>(null)
  // It follows the newest event, unless the reader has scrolled back.
  const following = useRef(true)
  const lastTopPx = useRef(0)
  useEffect(() => {
    if (following.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight })
  }, [events])

  const { text, tone } = streamLabels[stream]
  const status = (
    <span
      role="status"
      aria-label="Stream"
      className={cn('flex items-center gap-1.5 text-xs font-medium', toneText[tone])}
    >
      <span className="size-1.5 rounded-full bg-current" />
      {text}
    </span>
  )
  return (
    <Section title="Timeline" aside={status} className={className}>
      <Card
        ref={scroller}
        role="log"
        aria-label="Events"
        tabIndex={0}
        className={cn(
          'relative max-h-104 overflow-y-auto p-4',
          watching ? 'xl:max-h-[max(20rem,calc(100dvh-34rem))]' : 'xl:max-h-[calc(100dvh-5rem)]',
        )}
        onScroll={({ currentTarget: box }) => {
          // Being short of the end is no sign: more events may have come since our own scroll.
          if (box.scrollTop < lastTopPx.current) following.current = false
          if (box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX) following.current = true
          lastTopPx.current = box.scrollTop
        }}
      >
        <ol>
          {events.map((event, index) => (
            <Entry key={event.seq} event={event} continues={continues(event, events[index - 1])} />
          ))}
        </ol>
      </Card>
    </Section>
  )
}

/** A line of an agent's work needs no second heading. */
function continues(event: TimelineEvent, previous: TimelineEvent | undefined): boolean {
  return (event.kind === 'progress' || event.kind === 'finished') && previous?.by.name === event.by.name
}

function Entry({ event, continues }: { event: TimelineEvent; continues: boolean }): ReactNode {
  const { icon: Icon, tone } = markerOf(event)
  return (
    <li
      value={event.seq}
      className="relative flex animate-appear gap-3 pb-3 text-[13px]/5 before:absolute before:inset-y-0 before:left-3 before:w-px before:-translate-x-1/2 before:bg-border last:pb-0 last:before:h-2"
    >
      {continues ? (
        <span className="relative mx-[9px] mt-[7px] size-1.5 shrink-0 rounded-full bg-input ring-3 ring-card" />
      ) : (
        <span
          className={cn(
            'relative grid size-6 shrink-0 place-items-center rounded-full border',
            toneTint[tone],
            toneText[tone],
          )}
        >
          <Icon className="size-3.5" />
        </span>
      )}
      <div className="min-w-0 flex-1">
        {!continues && (
          <div className="flex min-h-6 items-center justify-between gap-2">
            <span className="truncate font-medium">{event.by.name}</span>
            <Time at={event.at} format="clock" className="text-xs text-muted-foreground" />
          </div>
        )}
        <p className={cn((event.kind === 'progress' || event.kind === 'started') && 'text-muted-foreground')}>
          {event.text} <EvidenceLinks ids={event.evidenceIds} />
        </p>
      </div>
    </li>
  )
}
