import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

export function Card({ className, ...props }: ComponentProps<'div'>): ReactNode {
  return <div className={cn('min-w-0 rounded-lg border bg-card shadow-xs', className)} {...props} />
}

interface SectionProps {
  title: string
  description?: ReactNode
  /** Controls or a status, at the end of the title's line. */
  aside?: ReactNode
  className?: string
  children: ReactNode
}

/** A titled region of a page. */
export function Section({ title, description, aside, className, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className={cn('min-w-0', className)}>
      <div className="mb-2.5 flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div>
          <h2 className="font-semibold">{title}</h2>
          {description && <p className="mt-0.5 text-muted-foreground">{description}</p>}
        </div>
        {aside}
      </div>
      {children}
    </section>
  )
}
