import { Siren } from 'lucide-react'
import type { ReactNode } from 'react'
import { EmptyState } from '@/components/ui/empty-state'

export function NoIncidents({ demos }: { demos: ReactNode }): ReactNode {
  const invitation = demos
    ? ' To see how it works, run a demo: each plays out in a simulated world and touches nothing real.'
    : ''
  return (
    <EmptyState
      icon={Siren}
      tone="accent"
      title="No incidents yet"
      description={`An alert or a complaint opens one.${invitation}`}
    >
      {demos}
    </EmptyState>
  )
}
