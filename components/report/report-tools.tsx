'use client'

import { Download, Printer } from 'lucide-react'
import type { ReactNode } from 'react'
import { useIncident } from '@/components/incident/incident-context'
import { Button } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'

export function ReportTools({ markdown }: { markdown: string }): ReactNode {
  const { id, number } = useIncident().incident
  return (
    <div className="flex flex-wrap gap-2 xl:flex-col xl:*:justify-start">
      <Button asChild size="sm">
        <a href={`/api/v1/incidents/${id}/report`} download={`INC-${number}.md`}>
          <Download />
          Download
        </a>
      </Button>
      <CopyButton text={markdown} label="Copy as Markdown" variant="secondary">
        Copy as Markdown
      </CopyButton>
      <Button size="sm" className="max-sm:hidden" onClick={() => window.print()}>
        <Printer />
        Print
      </Button>
    </div>
  )
}
