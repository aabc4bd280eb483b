import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { orNotFound, pageContext } from '@/app/_server/session'
import { KeepCurrent } from '@/components/report/keep-current'
import { ReportContents } from '@/components/report/report-contents'
import { ReportDocument } from '@/components/report/report-document'
import { ReportTools } from '@/components/report/report-tools'
import { getIncident } from '@/lib/services/incidents/get'
import { getReport } from '@/lib/services/reports/get'

export const metadata: Metadata = { title: 'Report' }

export default async function ReportPage({
  params,
}: {
  params: Promise<{ id: string }>
}): Promise<ReactNode> {
  const { id } = await params
  const context = await pageContext()
  // Read ahead of the report, which is then at least this new.
  const { lastSeq } = await orNotFound(getIncident(context, id))
  const markdown = await getReport(context, id)
  return (
    <div className="grid items-start gap-x-8 gap-y-4 xl:grid-cols-[minmax(0,1fr)_13rem] print:block">
      <KeepCurrent renderedSeq={lastSeq} />
      <div className="xl:sticky xl:top-6 xl:order-last print:hidden">
        <ReportContents />
        <ReportTools markdown={markdown} />
      </div>
      <ReportDocument markdown={markdown} />
    </div>
  )
}
