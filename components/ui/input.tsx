import { ChevronDown } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

// Phones zoom in on a control whose text is under 16 px.
const control =
  'w-full min-w-0 rounded-md border border-input/60 bg-card px-3 text-base shadow-xs placeholder:text-muted-foreground focus-visible:-outline-offset-1 disabled:opacity-60 aria-invalid:border-danger sm:text-sm'

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input className={cn(control, 'h-9', className)} {...props} />
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  return <textarea rows={4} className={cn(control, 'py-2', className)} {...props} />
}

/** The browser's own list, which is the best one on a phone. `className` sizes the box. */
export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return (
    <span className={cn('relative block', className)}>
      <select className={cn(control, 'h-9 appearance-none pr-8')} {...props} />
      <ChevronDown className="pointer-events-none absolute top-2.5 right-2.5 size-4 text-muted-foreground" />
    </span>
  )
}
