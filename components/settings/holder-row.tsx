import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import type { KeyRole } from '@/lib/domain/actor'
import { roleWords } from './role-field'

interface HolderRowProps {
  name: string
  role: KeyRole
  detail: ReactNode
  /** Its buttons. */
  children: ReactNode
}

/** A person or a key, with the role that they hold. */
export function HolderRow({ name, role, detail, children }: HolderRowProps): ReactNode {
  return (
    <li className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 wrap-anywhere">
        <p className="flex items-center gap-2 font-medium">
          {name}
          <Badge tone={role === 'admin' ? 'accent' : 'neutral'}>{roleWords[role].label}</Badge>
        </p>
        <p className="mt-0.5 text-[13px] text-muted-foreground">{detail}</p>
      </div>
      <div className="flex gap-2">{children}</div>
    </li>
  )
}
