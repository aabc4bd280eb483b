import type { ReactNode } from 'react'
import { CopyButton } from '@/components/ui/copy-button'
import { jsonLines } from './json-lines'

export function JsonBlock({ label, value }: { label: string; value: unknown }): ReactNode {
  const json = JSON.stringify(value ?? null, null, 2)
  return (
    <figure aria-label={label} className="rounded-md border bg-background">
      <figcaption className="flex items-center justify-between border-b pl-3 text-xs font-medium text-muted-foreground">
        {label}
        <CopyButton text={json} label={`Copy: ${label}`} />
      </figcaption>
      <div
        tabIndex={0}
        className="max-h-80 overflow-y-auto p-3 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap"
      >
        {jsonLines(json).map(({ indent, key, rest, utc }, index) => (
          // A line that wraps hangs under its own start.
          <div key={index} style={{ paddingLeft: `${indent + 2}ch`, textIndent: '-2ch' }}>
            <span className="text-accent">{key}</span>
            {rest}
            {utc && (
              <span className="font-sans whitespace-nowrap text-muted-foreground select-none"> {utc}</span>
            )}
          </div>
        ))}
      </div>
    </figure>
  )
}
