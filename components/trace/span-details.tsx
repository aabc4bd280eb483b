import { X, ZoomIn } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Notice } from '@/components/ui/notice'
import { Time } from '@/components/ui/time'
import { formatSpanDuration } from './format-span-duration'
import { JsonBlock } from './json-block'
import { lookOf } from './span-kinds'
import { ancestorsOf, nameOf, type SpanNode } from './span-tree'

interface SpanDetailsProps {
  node: SpanNode
  onZoom: (() => void) | null
  onClose: () => void
}

/** Beside the tree or, when narrow, a sheet that leaves the tree its keys. */
export function SpanDetails({ node, onZoom, onClose }: SpanDetailsProps): ReactNode {
  const { span } = node
  const { word, Icon, colour } = lookOf(span)
  return (
    <aside
      aria-label="Span details"
      className="flex flex-col border bg-card max-xl:fixed max-xl:inset-x-0 max-xl:bottom-0 max-xl:z-35 max-xl:max-h-[55dvh] max-xl:rounded-t-xl max-xl:shadow-[0_-8px_32px_rgb(0_0_0/0.18)] lg:max-xl:left-52 xl:max-h-[max(19rem,100dvh-19rem)] xl:rounded-lg xl:shadow-xs"
    >
      <header className="flex items-center gap-2 border-b py-1.5 pr-2 pl-4">
        <Icon className={cn('size-4 shrink-0', colour)} />
        <h2 className="mr-auto min-w-0 font-semibold">{nameOf(node)}</h2>
        {onZoom && (
          <Button variant="ghost" size="sm" onClick={onZoom}>
            <ZoomIn />
            Zoom in
          </Button>
        )}
        <Button variant="ghost" size="icon" aria-label="Close details" onClick={onClose}>
          <X />
        </Button>
      </header>
      <div key={node.id} className="space-y-3 overflow-y-auto p-4">
        {span ? (
          <>
            <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 text-[13px] [&_dt]:text-muted-foreground">
              <dt>Kind</dt>
              <dd>{word}</dd>
              <dt>Started</dt>
              <dd>
                <Time at={span.startMs} format="clock" />
              </dd>
              <dt>Duration</dt>
              <dd>{formatSpanDuration(span.durationMs)}</dd>
              {node.parent && (
                <>
                  <dt>Within</dt>
                  <dd>{ancestorsOf(node).map(nameOf).reverse().join(' › ')}</dd>
                </>
              )}
            </dl>
            {span.error && (
              <Notice tone="danger" title="It failed">
                {span.error}
              </Notice>
            )}
            <JsonBlock label="Input" value={span.input} />
            <JsonBlock label="Output" value={span.output} />
          </>
        ) : (
          <p className="text-muted-foreground">
            A span is stored when it ends. This one is still running, or was cut short by a restart. The spans
            below it have ended.
          </p>
        )}
      </div>
    </aside>
  )
}
