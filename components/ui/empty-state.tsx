import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from './cn'
import { toneText, toneTint, type Tone } from './tone'

interface EmptyStateProps {
  icon: LucideIcon
  title: string
  description: ReactNode
  tone?: Tone
  /** What to do about it. */
  children?: ReactNode
}

export function EmptyState({
  icon: Icon,
  title,
  description,
  tone = 'neutral',
  children,
}: EmptyStateProps): ReactNode {
  return (
    <div className="flex flex-col items-center rounded-lg border border-dashed px-4 py-12 text-center">
      <span
        className={cn('grid size-10 place-items-center rounded-lg border', toneTint[tone], toneText[tone])}
      >
        <Icon className="size-5" />
      </span>
      <h2 className="mt-4 text-base font-semibold">{title}</h2>
      <p className="mt-1 max-w-md text-balance text-muted-foreground">{description}</p>
      {children && <div className="mt-5 flex w-full flex-wrap justify-center gap-2">{children}</div>}
    </div>
  )
}
