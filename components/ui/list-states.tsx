import { CircleAlert, SearchX } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from './button'
import { EmptyState } from './empty-state'
import { Notice } from './notice'

function ClearFilters({ path }: { path: string }): ReactNode {
  return (
    <Button asChild>
      <Link href={path}>Clear filters</Link>
    </Button>
  )
}

export function NoMatch({ noun, path }: { noun: string; path: string }): ReactNode {
  return (
    <EmptyState icon={SearchX} title={`No ${noun} match`} description="Try other words, or fewer filters.">
      <ClearFilters path={path} />
    </EmptyState>
  )
}

export function LoadFailed({
  noun,
  path,
  message,
}: {
  noun: string
  path: string
  message: string
}): ReactNode {
  return (
    <EmptyState
      icon={CircleAlert}
      tone="danger"
      title={`The ${noun} could not be loaded`}
      description={message}
    >
      <ClearFilters path={path} />
    </EmptyState>
  )
}

/** It floats, so that no row moves when it comes or goes. */
export function OutOfDate({
  children = 'OpsPilot does not answer. Trying again.',
}: {
  children?: ReactNode
}): ReactNode {
  return (
    <Notice
      tone="warning"
      title="This page may be out of date"
      className="fixed inset-x-4 bottom-18 z-30 animate-appear shadow-lg mx-auto max-w-md lg:bottom-4"
    >
      {children}
    </Notice>
  )
}
