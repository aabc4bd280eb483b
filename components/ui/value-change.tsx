import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'

const value = 'min-w-0 rounded-md border px-1.5 py-0.5 wrap-anywhere'

export function ValueChange({ name, from, to }: { name: string; from: string; to: string }): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-x-2 gap-y-1 font-mono text-[13px]">
      <span className="wrap-anywhere">{name}</span>{' '}
      <span className={`${value} bg-muted text-muted-foreground`}>
        <span className="sr-only">from </span>
        {from}
      </span>{' '}
      <ArrowRight className="size-3.5 text-muted-foreground" />
      <span className={`${value} border-accent/25 bg-accent-soft font-medium text-accent`}>
        <span className="sr-only">to </span>
        {to}
      </span>
    </p>
  )
}
