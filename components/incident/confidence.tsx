import type { ReactNode } from 'react'

export function Confidence({ value }: { value: number }): ReactNode {
  const percent = Math.round(value * 100)
  return (
    <span className="inline-flex items-center gap-2 text-xs whitespace-nowrap text-muted-foreground tabular-nums">
      <span aria-hidden className="h-1.5 w-12 overflow-hidden rounded-full bg-border">
        <span className="block h-full rounded-full bg-muted-foreground" style={{ width: `${percent}%` }} />
      </span>
      {percent}% confidence
    </span>
  )
}
