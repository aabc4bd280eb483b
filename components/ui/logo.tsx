import type { ReactNode } from 'react'

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 text-[15px] font-semibold tracking-tight">
      <svg aria-hidden viewBox="0 0 32 32" className="size-6">
        <rect width="32" height="32" rx="8" className="fill-primary" />
        <path
          d="M6 17h5l3-8 4 14 3-6h5"
          fill="none"
          strokeWidth="2.5"
          strokeLinecap="round"
          strokeLinejoin="round"
          className="stroke-primary-foreground"
        />
      </svg>
      OpsPilot
    </span>
  )
}
