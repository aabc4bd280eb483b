import { Compass } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export function PageMissing(): ReactNode {
  return (
    <div className="mx-auto max-w-2xl px-4 py-12">
      <EmptyState
        icon={Compass}
        title="There is nothing at this address"
        description="The link may be cut short, or belong to another OpsPilot."
      >
        <Button asChild>
          <Link href="/incidents">Go to the incidents</Link>
        </Button>
      </EmptyState>
    </div>
  )
}
