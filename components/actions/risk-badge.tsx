import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import type { Risk } from '@/lib/domain/actions'

const meanings: Record<Risk, string> = { L1: 'low risk', L2: 'medium risk', L3: 'high risk' }

export function RiskBadge({ risk }: { risk: Risk }): ReactNode {
  return (
    <Badge>
      <span className="font-semibold text-foreground">{risk}</span> {meanings[risk]}
    </Badge>
  )
}
