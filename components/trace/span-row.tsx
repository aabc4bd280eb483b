import { ChevronRight, CircleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import { plural } from '@/lib/domain/format'
import type { TraceSpan } from '@/lib/domain/views'
import { formatSpanDuration } from './format-span-duration'
import { barColumn, columns, Folds, placed } from './lanes'
import { lookOf } from './span-kinds'
import { nameOf } from './span-tree'
import { barOn, type Stretch } from './time-axis'
import type { Row } from './visible-rows'

export const ROW_HEIGHT_PX = 32
const INDENT_PX = 14

export function rowElementId(spanId: string): string {
  return `span-${spanId}`
}

interface SpanRowProps {
  row: Row
  topPx: number
  axis: Stretch[]
  selected: boolean
  onSelect: () => void
  onToggle: () => void
}

export function SpanRow({ row, topPx, axis, selected, onSelect, onToggle }: SpanRowProps): ReactNode {
  const { node, depth, expanded } = row
  const { span, errorsBelow, children } = node
  const { word, Icon, colour } = lookOf(span)
  const hidesErrors = expanded === false && errorsBelow > 0

  return (
    <div
      id={rowElementId(node.id)}
      role="treeitem"
      aria-level={depth + 1}
      aria-posinset={row.position}
      aria-setsize={row.siblings}
      aria-expanded={expanded}
      aria-selected={selected}
      onClick={onSelect}
      style={{ top: topPx, height: ROW_HEIGHT_PX }}
      className={cn(
        columns,
        'absolute inset-x-0 cursor-pointer grid-rows-[1fr_auto] border-border/60 text-[13px] @max-lg:border-b @lg:grid-rows-1',
        selected ? 'bg-accent-soft' : 'hover:bg-muted',
      )}
    >
      <span className="flex min-w-0 items-center gap-1.5" style={{ paddingLeft: depth * INDENT_PX }}>
        {expanded === undefined ? (
          <span className="-mr-1 w-6 shrink-0" />
        ) : (
          <span
            aria-hidden
            title={expanded ? 'Collapse' : 'Expand'}
            onClick={(event) => {
              event.stopPropagation()
              onToggle()
            }}
            className="-mr-1 grid h-full w-6 shrink-0 place-items-center text-muted-foreground hover:text-foreground"
          >
            <ChevronRight className={cn('size-3.5', expanded && 'rotate-90')} />
          </span>
        )}
        <Icon className={cn('size-3.5 shrink-0', colour)} />
        <span className="sr-only">{word}</span>
        <span className="truncate text-muted-foreground">
          <span className={cn(span && 'text-foreground', span?.kind !== 'tool' && 'font-medium')}>
            {nameOf(node)}
          </span>{' '}
          <span className="ml-1 text-xs">
            {expanded === false ? plural(children.length, 'span') : hintOf(span)}
          </span>
        </span>
        {(span?.error || hidesErrors) && (
          <CircleAlert
            role="img"
            aria-label={span?.error ? 'Failed' : `${plural(errorsBelow, 'error')} inside`}
            className="size-3.5 shrink-0 text-danger"
          />
        )}
      </span>
      <span className="self-center text-right text-xs whitespace-nowrap text-muted-foreground tabular-nums">
        {span && formatSpanDuration(span.durationMs)}
      </span>
      <span className={cn(barColumn, 'h-[3px] @lg:h-auto')}>
        <Folds axis={axis} className="@max-lg:hidden" />
        <span
          style={placed(barOn(axis, node))}
          className={cn(
            'absolute h-[3px] min-w-[3px] rounded-xs bg-current @lg:top-2.5 @lg:h-3',
            span?.error ? 'text-danger' : colour,
            !span && 'opacity-40',
          )}
        />
      </span>
    </div>
  )
}

/** The parts of an input that tell one call of a tool or a workflow from the next. */
const TELLING = ['title', 'key', 'value', 'service', 'services', 'signals', 'namespace', 'contains']

function hintOf(span: TraceSpan | null): string {
  if (span?.kind !== 'tool' && span?.kind !== 'workflow') return ''
  const input: Record<string, unknown> = { ...(span.input as object) }
  return TELLING.flatMap((name) => input[name])
    .filter((value) => typeof value === 'string')
    .join(', ')
}
