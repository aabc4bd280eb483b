import type { ReactNode } from 'react'
import { cn } from './cn'

export function Skeleton({ className }: { className?: string }): ReactNode {
  return <div aria-hidden className={cn('animate-pulse rounded-md bg-border/60', className)} />
}
