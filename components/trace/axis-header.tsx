import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { formatDuration } from '@/lib/domain/format'
import { barColumn, columns, Folds, placed } from './lanes'
import { ticksIn, type Stretch } from './time-axis'

/** The share of the axis that a tick's label needs. */
const LABEL_ROOM = 0.11

export function AxisHeader({ axis }: { axis: Stretch[] }): ReactNode {
  return (
    // The gutter keeps its columns over those of the rows, which scroll.
    <div
      className={cn(
        columns,
        'items-end overflow-hidden border-b bg-muted/50 text-xs text-muted-foreground [scrollbar-gutter:stable] [scrollbar-width:thin]',
      )}
    >
      <span className="py-1.5 pl-2 font-medium">Span</span>
      <span className="py-1.5 text-right font-medium">Duration</span>
      <div className={cn(barColumn, 'h-11 text-[11px] whitespace-nowrap tabular-nums')}>
        <Folds axis={axis} className="top-6" />
        {axis
          .filter(({ idle }) => idle)
          .map(({ startMs, endMs, left, width }) => (
            <span
              key={startMs}
              style={placed({ left: left + width / 2 })}
              className="absolute top-1 -translate-x-1/2"
            >
              {formatDuration(endMs - startMs)} wait
            </span>
          ))}
        {axis
          .flatMap((stretch) => ticksIn(stretch, LABEL_ROOM))
          .map((tick) => (
            <span key={tick.left} style={placed(tick)} className="absolute bottom-0 h-5 border-l pl-1">
              {tick.offsetMs === 0 ? '0' : formatDuration(tick.offsetMs)}
            </span>
          ))}
      </div>
    </div>
  )
}
