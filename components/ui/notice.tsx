import { CircleAlert, CircleCheck, Info, TriangleAlert, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from './cn'
import { toneText, toneTint, type Tone } from './tone'

const icons: Partial<Record<Tone, LucideIcon>> = {
  danger: CircleAlert,
  warning: TriangleAlert,
  success: CircleCheck,
}

interface NoticeProps {
  tone?: Tone
  title?: string
  className?: string
  children: ReactNode
}

export function Notice({ tone = 'info', title, className, children }: NoticeProps): ReactNode {
  const Icon = icons[tone] ?? Info
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'status'}
      className={cn('flex gap-2.5 rounded-lg border px-3 py-2.5 text-left', toneTint[tone], className)}
    >
      <Icon className={cn('mt-0.5 size-4 shrink-0', toneText[tone])} />
      <div className="min-w-0 flex-1">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
    </div>
  )
}
