import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'

export function Disclosure({
  label,
  className,
  children,
}: {
  label: string
  className?: string
  children: ReactNode
}): ReactNode {
  return (
    <details className={className}>
      <summary className="flex w-fit list-none items-center gap-1 rounded-sm text-[13px]/6 font-medium text-muted-foreground hover:text-foreground [&::-webkit-details-marker]:hidden">
        <ChevronRight className="size-3.5 transition-transform in-open:rotate-90" />
        {label}
      </summary>
      <div className="mt-3">{children}</div>
    </details>
  )
}
