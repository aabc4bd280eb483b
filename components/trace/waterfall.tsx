import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useEffectEvent, useRef, type KeyboardEvent, type ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import { AxisHeader } from './axis-header'
import { ROW_HEIGHT_PX, rowElementId, SpanRow } from './span-row'
import type { SpanNode } from './span-tree'
import type { Stretch } from './time-axis'
import { treeMove } from './tree-move'
import type { Row } from './visible-rows'

interface WaterfallProps {
  rows: Row[]
  axis: Stretch[]
  selectedId: string | null
  onSelect: (node: SpanNode | null) => void
  onToggle: (node: SpanNode) => void
  onZoom: (node: SpanNode) => void
}

/** Draws only the rows in view, so its cost does not grow with the trace. */
export function Waterfall({ rows, axis, selectedId, onSelect, onToggle, onZoom }: WaterfallProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null)
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT_PX,
    overscan: 20,
    // What the server draws, before anything can be measured.
    initialRect: { width: 0, height: 600 },
  })

  const selectedIndex = rows.findIndex(({ node }) => node.id === selectedId)
  const selectedIsShown = selectedIndex >= 0
  // Not when its index alone changes: spans that arrive must not pull the reader back to it.
  const scrollToSelected = useEffectEvent(() => virtualizer.scrollToIndex(selectedIndex))
  useEffect(() => {
    if (selectedIsShown) scrollToSelected()
  }, [selectedId, selectedIsShown, axis.length])

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey) return
    const move = treeMove(rows, selectedId, event.key)
    const selected = rows[selectedIndex]?.node
    if (move) (move.kind === 'select' ? onSelect : onToggle)(move.node)
    else if (event.key === 'Enter' && selected?.children.length) onZoom(selected)
    else if (event.key === 'Escape') onSelect(null)
    else return
    event.preventDefault()
  }

  return (
    <Card className="@container overflow-hidden has-focus-visible:border-accent">
      <AxisHeader axis={axis} />
      <div
        ref={scroller}
        role="tree"
        aria-label="Spans"
        aria-activedescendant={selectedId && selectedIsShown ? rowElementId(selectedId) : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        className="max-h-[70dvh] xl:max-h-[max(16rem,100dvh-22rem)] overflow-y-auto outline-none [scrollbar-gutter:stable] [scrollbar-width:thin]"
      >
        <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start }) => {
            const row = rows[index]
            return (
              row && (
                <SpanRow
                  key={row.node.id}
                  row={row}
                  topPx={start}
                  axis={axis}
                  selected={index === selectedIndex}
                  onSelect={() => onSelect(row.node)}
                  onToggle={() => onToggle(row.node)}
                />
              )
            )
          })}
        </div>
      </div>
    </Card>
  )
}
