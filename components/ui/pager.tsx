import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from './button'
import { searchString, type Params } from './search-string'

interface PagerProps {
  path: string
  /** The list's filters, and the cursor of the page shown. */
  params: Params
  page: { items: unknown[]; total: number; nextCursor: string | null }
}

export function Pager({ path, params, page }: PagerProps): ReactNode {
  const hrefOf = (cursor?: string): string => `${path}${searchString({ ...params, cursor })}`
  if (!params.cursor && !page.nextCursor) return null
  return (
    <nav aria-label="Pages" className="mt-3 flex items-center gap-2">
      <p className="mr-auto text-muted-foreground tabular-nums">
        Showing {page.items.length} of {page.total.toLocaleString('en-US')}
      </p>
      {params.cursor && (
        <Button asChild size="sm">
          <Link href={hrefOf()}>First page</Link>
        </Button>
      )}
      {page.nextCursor && (
        <Button asChild size="sm">
          <Link href={hrefOf(page.nextCursor)}>Next page</Link>
        </Button>
      )}
    </nav>
  )
}
