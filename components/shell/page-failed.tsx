'use client'

import { CircleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export function PageFailed({
  error,
  retry,
}: {
  error: Error & { digest?: string }
  retry: () => void
}): ReactNode {
  const lead = error.digest ? ` If it fails again, look for ${error.digest} in the server’s log.` : ''
  return (
    <div role="alert" className="mx-auto max-w-2xl px-4 py-12">
      <EmptyState
        icon={CircleAlert}
        tone="danger"
        title="This page could not be loaded"
        description={`OpsPilot or its database may be down.${lead}`}
      >
        <Button variant="primary" onClick={retry}>
          Try again
        </Button>
      </EmptyState>
    </div>
  )
}
