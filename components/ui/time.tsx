'use client'

import { Popover } from 'radix-ui'
import type { ReactNode } from 'react'
import { cn } from './cn'
import { clockOrFull, formatRelative, formatTime, type TimeStyle } from './format-time'
import { useNow } from './use-now'

interface TimeProps {
  /** RFC 3339, or Unix milliseconds. */
  at: string | number
  format?: TimeStyle | 'relative' | 'clock-or-full'
  className?: string
}

/** A press shows UTC, local and relative time. It is a button: put it beside a link, not inside one. */
export function Time({ at, format = 'datetime', className }: TimeProps): ReactNode {
  const nowMs = useNow()
  const atMs = new Date(at).getTime()
  const iso = new Date(atMs).toISOString()
  // The server knows neither the reader's zone nor how their browser spells dates.
  let text = `${iso.slice(11, 16)} UTC`
  if (nowMs !== null) {
    const style = format === 'clock-or-full' ? clockOrFull(atMs, nowMs) : format
    text = style === 'relative' ? formatRelative(atMs, nowMs) : formatTime(atMs, style)
  }

  return (
    <Popover.Root>
      <Popover.Trigger
        className={cn(
          'relative rounded-sm whitespace-nowrap tabular-nums decoration-dotted underline-offset-4 hover:underline',
          className,
        )}
      >
        <time dateTime={iso}>{text}</time>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label="Time in full"
          sideOffset={6}
          collisionPadding={12}
          className="z-50 animate-appear rounded-lg border bg-card p-3 text-xs shadow-lg outline-none"
        >
          {nowMs !== null && <Readings atMs={atMs} nowMs={nowMs} />}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}

function Readings({ atMs, nowMs }: { atMs: number; nowMs: number }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_auto] gap-x-4 gap-y-1.5 tabular-nums [&_dt]:text-muted-foreground">
      <dt>Local</dt>
      <dd>{formatTime(atMs, 'full')}</dd>
      <dt>UTC</dt>
      <dd>{formatTime(atMs, 'full', 'UTC')}</dd>
      <dt>Relative</dt>
      <dd>{formatRelative(atMs, nowMs)}</dd>
    </dl>
  )
}
