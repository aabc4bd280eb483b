'use client'

import { RefreshCw } from 'lucide-react'
import { Fragment, useEffect, useRef, useState, type ReactNode } from 'react'
import { Button } from './button'
import { Card } from './card'
import { arrivals, keepPlaces } from './keep-places'

const SETTLE_MS = 400

/** A finger gives no warning of where it will land, so on a touch screen the list is always in use. */
function isInUse(list: HTMLElement): boolean {
  return matchMedia('(pointer: coarse)').matches || list.matches(':hover, :has(:focus-visible)')
}

interface SteadyListProps<T> {
  label: string
  /** The line above the rows, such as their number. */
  caption: string
  rows: T[]
  keyOf: (row: T) => string
  /** Draws one `li`. */
  children: (row: T) => ReactNode
}

/** Rows change in place at once, but come, go and move only while nobody is about to press one. */
export function SteadyList<T>({ label, caption, rows, keyOf, children }: SteadyListProps<T>): ReactNode {
  const list = useRef<HTMLUListElement>(null)
  const [shown, setShown] = useState(rows)
  const [held, setHeld] = useState(false)

  useEffect(() => {
    if (shown === rows) return
    const timer = setInterval(() => {
      const inUse = list.current !== null && isInUse(list.current)
      setHeld(inUse)
      if (!inUse) setShown(rows)
    }, SETTLE_MS)
    return () => clearInterval(timer)
  }, [shown, rows])

  const added = arrivals(shown, rows, keyOf).length
  const behind = shown.map(keyOf).join() !== rows.map(keyOf).join()
  return (
    <Card className="overflow-hidden">
      <div className="flex h-10 items-center justify-between border-b bg-muted/50 pr-1 pl-4 text-xs font-medium text-muted-foreground">
        {caption}
        {held && behind && (
          <Button
            variant="ghost"
            size="sm"
            className="text-accent [&_svg]:size-3.5"
            onClick={() => setShown(rows)}
          >
            <RefreshCw />
            {added > 0 ? `Show ${added} new` : 'Update the list'}
          </Button>
        )}
      </div>
      <ul ref={list} aria-label={label} className="divide-y">
        {keepPlaces(shown, rows, keyOf).map((row) => (
          <Fragment key={keyOf(row)}>{children(row)}</Fragment>
        ))}
      </ul>
    </Card>
  )
}
