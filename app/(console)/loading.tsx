import type { ReactNode } from 'react'
import { Skeleton } from '@/components/ui/skeleton'

export default function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="space-y-3">
      <Skeleton className="h-7 w-48" />
      <Skeleton className="mb-8 h-4 w-72 max-w-full" />
      <Skeleton className="h-16" />
      <Skeleton className="h-16" />
      <Skeleton className="h-16" />
    </div>
  )
}
