import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'
import { toneText, toneTint, type Tone } from './tone'

export function Badge({
  tone = 'neutral',
  className,
  ...props
}: ComponentProps<'span'> & { tone?: Tone }): ReactNode {
  return (
    <span
      className={cn(
        'inline-flex h-5.5 shrink-0 items-center gap-1 rounded-md border px-1.5 text-xs font-medium whitespace-nowrap [&_svg]:size-3',
        toneTint[tone],
        toneText[tone],
        className,
      )}
      {...props}
    />
  )
}
