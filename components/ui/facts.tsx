import type { ReactNode } from 'react'
import { cn } from './cn'

/** Named values: side by side where there is room, else each under its name. */
export function Facts({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return <dl className={cn('@container space-y-2.5', className)}>{children}</dl>
}

export function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-x-4 @sm:grid-cols-[8.5rem_minmax(0,1fr)]">
      <dt className="text-[13px]/5 text-muted-foreground">{name}</dt>
      <dd>{children}</dd>
    </div>
  )
}
