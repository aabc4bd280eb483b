'use client'

import Link from 'next/link'
import { useSearchParams } from 'next/navigation'
import { createContext, Fragment, use, type ComponentProps, type ReactNode } from 'react'
import { cn } from '@/components/ui/cn'

/** The page on which evidence opens, where that is not this one. */
export const EvidencePage = createContext<string | null>(null)

const chip =
  'inline-block rounded border border-accent/20 bg-accent-soft px-1 font-mono text-[11px]/4 font-medium text-accent no-underline hover:border-accent pointer-coarse:px-1.5 pointer-coarse:leading-5.5'

/** Opens a piece of evidence in the side sheet. With no children it is a chip that shows the id. */
export function EvidenceLink({
  id,
  children,
  className,
}: Pick<ComponentProps<'a'>, 'children' | 'className'> & { id: string }): ReactNode {
  const page = use(EvidencePage)
  const params = new URLSearchParams(useSearchParams())
  params.set('evidence', id)
  const href = page ? `${page}?evidence=${id}` : `?${params.toString()}`
  return (
    <Link
      href={href}
      prefetch={false}
      aria-label={children ? undefined : `Evidence ${id}`}
      className={cn(!children && chip, className)}
      onNavigate={(event) => {
        if (page) return
        // The evidence is here already, so the server need not be asked.
        event.preventDefault()
        history.pushState(null, '', href)
      }}
    >
      {children ?? id}
    </Link>
  )
}

export function EvidenceLinks({ ids }: { ids: string[] }): ReactNode {
  return [...new Set(ids)].map((id) => (
    <Fragment key={id}>
      <EvidenceLink id={id} />{' '}
    </Fragment>
  ))
}
