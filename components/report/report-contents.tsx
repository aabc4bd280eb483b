import type { ReactNode } from 'react'
import { sectionNames } from '@/lib/domain/report/render-report'
import { sectionAnchor } from './report-document'

export function ReportContents(): ReactNode {
  return (
    <nav aria-label="Sections of the report" className="mb-5 border-l max-xl:hidden">
      {sectionNames.map((name) => (
        <a
          key={name}
          href={`#${sectionAnchor(name)}`}
          className="-ml-px block border-l border-transparent py-1.5 pl-3 text-[13px] text-muted-foreground hover:border-foreground hover:text-foreground"
        >
          {name}
        </a>
      ))}
    </nav>
  )
}
