import type { CSSProperties, ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import type { Stretch } from './time-axis'

/** Name, duration and bar, for the header and the rows alike. When narrow, the bar goes under the other two. */
export const columns =
  'grid grid-cols-[minmax(0,1fr)_4rem] px-2 @lg:grid-cols-[clamp(14rem,36%,22rem)_4rem_minmax(0,1fr)] @lg:pr-4'
export const barColumn = 'relative col-span-2 @lg:col-span-1 @lg:ml-4'

export function placed({ left, width }: { left: number; width?: number }): CSSProperties {
  const percent = (share: number): string => `${(share * 100).toFixed(3)}%`
  return { left: percent(left), width: width === undefined ? undefined : percent(width) }
}

/** Hatches the folded waits. */
export function Folds({ axis, className }: { axis: Stretch[]; className?: string }): ReactNode {
  return axis
    .filter(({ idle }) => idle)
    .map((stretch) => (
      <span
        key={stretch.startMs}
        style={placed(stretch)}
        className={cn(
          'absolute inset-y-0 border-x bg-[repeating-linear-gradient(135deg,var(--border)_0_1px,transparent_1px_50%)] bg-size-[8px_8px]',
          className,
        )}
      />
    ))
}
