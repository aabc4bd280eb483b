import Link from 'next/link'
import type { ReactNode } from 'react'
import { cn } from './cn'

export interface TabLink {
  href: string
  label: string
  current: boolean
  count?: number
}

/** Tabs that are routes, so that each can be shared and Back works. */
export function TabLinks({
  label,
  tabs,
  className,
}: {
  label: string
  tabs: TabLink[]
  className?: string
}): ReactNode {
  return (
    <nav
      aria-label={label}
      className={cn('mb-6 flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--border)]', className)}
    >
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          scroll={false}
          aria-current={tab.current ? 'page' : undefined}
          className="flex h-10 items-center gap-1.5 border-b-2 border-transparent font-medium whitespace-nowrap text-muted-foreground -outline-offset-2 hover:text-foreground aria-[current]:border-foreground aria-[current]:text-foreground"
        >
          {tab.label}
          {!!tab.count && (
            <span className="rounded-full bg-muted px-1.5 text-xs/5 text-muted-foreground tabular-nums">
              {tab.count}
            </span>
          )}
        </Link>
      ))}
    </nav>
  )
}
