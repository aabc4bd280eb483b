import { ChevronsDownUp, ChevronsUpDown, CircleAlert, ZoomOut } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { plural } from '@/lib/domain/format'
import type { TraceSpan } from '@/lib/domain/views'
import { SpanDetails } from './span-details'
import { spanKinds } from './span-kinds'
import { ancestorsOf, buildSpanTree, nameOf, type SpanNode } from './span-tree'
import { timeAxis } from './time-axis'
import { useTracePlace } from './use-trace-place'
import { visibleRows } from './visible-rows'
import { Waterfall } from './waterfall'

export function TraceViewer({ spans }: { spans: TraceSpan[] }): ReactNode {
  const [place, move] = useTracePlace()
  const [collapsed, setCollapsed] = useState<ReadonlySet<string>>(new Set())

  const tree = useMemo(() => buildSpanTree(spans), [spans])
  const selected = tree.byId.get(place.span ?? '') ?? null
  const zoomed = tree.byId.get(place.zoom ?? '') ?? null
  const roots = useMemo(() => (zoomed ? [zoomed] : tree.roots), [zoomed, tree])
  const axis = useMemo(() => timeAxis(roots), [roots])
  const rows = useMemo(() => visibleRows(roots, ({ id }) => !collapsed.has(id)), [roots, collapsed])
  const failed = spans.filter(({ error }) => error)

  function expand(nodes: SpanNode[]): void {
    setCollapsed(new Set([...collapsed].filter((id) => !nodes.some((node) => node.id === id))))
  }

  function toggle(node: SpanNode): void {
    if (collapsed.has(node.id)) return expand([node])
    setCollapsed(new Set(collapsed).add(node.id))
    if (selected && ancestorsOf(selected).includes(node)) move({ span: node.id })
  }

  function zoomInto(node: SpanNode): void {
    expand([node])
    move({ zoom: node.id })
  }

  function showNextError(): void {
    const next = failed[(failed.findIndex(({ id }) => id === place.span) + 1) % failed.length]
    const node = next && tree.byId.get(next.id)
    if (!node) return
    expand(ancestorsOf(node))
    move({ span: node.id, zoom: null })
  }

  return (
    <>
      <div className="mb-3 flex flex-wrap items-center gap-2">
        <ul
          aria-label="Spans by kind"
          className="mr-auto flex flex-wrap gap-x-4 gap-y-1 text-muted-foreground"
        >
          {Object.entries(spanKinds).map(([kind, { Icon, colour }]) => (
            <li key={kind} className="flex items-center gap-1.5 tabular-nums">
              <Icon className={cn('size-3.5', colour)} />
              {plural(
                spans.filter((span) => span.kind === kind).length,
                kind === 'tool' ? 'tool call' : kind,
              )}
            </li>
          ))}
        </ul>
        {failed.length > 0 && (
          <Button size="sm" variant="danger" title="Go to the next error" onClick={showNextError}>
            <CircleAlert />
            {plural(failed.length, 'error')}
          </Button>
        )}
        {zoomed && (
          <Button size="sm" onClick={() => move({ zoom: null })}>
            <ZoomOut />
            Zoom out of {nameOf(zoomed)}
          </Button>
        )}
        {collapsed.size > 0 ? (
          <Button size="sm" onClick={() => setCollapsed(new Set())}>
            <ChevronsUpDown />
            Expand all
          </Button>
        ) : (
          <Button
            size="sm"
            onClick={() =>
              setCollapsed(new Set(spans.filter(({ kind }) => kind === 'skill').map(({ id }) => id)))
            }
          >
            <ChevronsDownUp />
            Collapse skills
          </Button>
        )}
      </div>

      <div className={cn('grid items-start gap-4', selected && 'xl:grid-cols-[minmax(0,1fr)_24rem]')}>
        <div className="min-w-0">
          <Waterfall
            rows={rows}
            axis={axis}
            selectedId={selected?.id ?? null}
            onSelect={(node) => move({ span: node?.id ?? null })}
            onToggle={toggle}
            onZoom={zoomInto}
          />
          <p className="mt-2 text-xs text-muted-foreground">
            Choose a span to see its input and output.
            {axis.length > 1 && ' Each stretch of work has its own scale, and the waits between are folded.'}
            <span className="pointer-coarse:hidden">
              {' '}
              Arrow keys move through the tree, and Enter zooms in.
            </span>
          </p>
        </div>
        {selected && (
          <SpanDetails
            node={selected}
            onZoom={selected.children.length > 0 && selected !== zoomed ? () => zoomInto(selected) : null}
            onClose={() => move({ span: null })}
          />
        )}
      </div>
    </>
  )
}
