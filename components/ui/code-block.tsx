import type { ReactNode } from 'react'
import { cn } from './cn'
import { CopyButton } from './copy-button'

interface CodeBlockProps {
  label: string
  code: string
  className?: string
}

export function CodeBlock({ label, code, className }: CodeBlockProps): ReactNode {
  return (
    <figure aria-label={label} className={cn('min-w-0 rounded-md border bg-background', className)}>
      <figcaption className="flex items-center justify-between gap-2 border-b pl-3 text-xs font-medium text-muted-foreground">
        {label}
        <CopyButton text={code} label={`Copy: ${label}`} />
      </figcaption>
      <pre className="max-h-96 overflow-auto p-3 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap">
        {code}
      </pre>
    </figure>
  )
}
