import { FileText } from 'lucide-react'
import type { Metadata } from 'next'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { pageContext } from '@/app/_server/session'
import { ReportList } from '@/components/report/report-list'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import { Pager } from '@/components/ui/pager'
import { listIncidents } from '@/lib/services/incidents/list'

export const metadata: Metadata = { title: 'Reports' }

export default async function ReportsPage({
  searchParams,
}: {
  searchParams: Promise<{ cursor?: string }>
}): Promise<ReactNode> {
  const { cursor } = await searchParams
  const page = await listIncidents(await pageContext(), { cursor })
  return (
    <>
      <PageHeader
        title="Reports"
        description="What broke, why, and what was done about it. Every incident has one."
      />
      {page.items.length > 0 && <ReportList incidents={page.items} />}
      {page.total === 0 && (
        <EmptyState
          icon={FileText}
          title="No reports yet"
          description="A report is written as its incident unfolds. Run a demo incident to see one."
        >
          <Button asChild>
            <Link href="/incidents">Go to incidents</Link>
          </Button>
        </EmptyState>
      )}
      <Pager path="/reports" params={{ cursor }} page={page} />
    </>
  )
}
