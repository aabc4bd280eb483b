import { Children, type ReactNode } from 'react'
import Markdown, { type Components, type ExtraProps } from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { EvidenceLink } from '@/components/evidence/evidence-link'

export function sectionAnchor(name: string): string {
  return name.toLowerCase().replaceAll(' ', '-')
}

/** A list item that opens with `**Label:**`. */
function isFact(item: ExtraProps['node']): boolean {
  const [first] = item?.children ?? []
  const label = first?.type === 'element' && first.tagName === 'strong' ? first.children.at(-1) : undefined
  return label?.type === 'text' && label.value.endsWith(':')
}

const components: Components = {
  // On screen the page already has the incident's title.
  h1: ({ children }) => (
    <h1 className="mb-4 hidden text-2xl font-semibold tracking-tight print:block">{children}</h1>
  ),
  h2: ({ children }) => (
    <h2
      id={typeof children === 'string' ? sectionAnchor(children) : undefined}
      className="mt-10 mb-3 scroll-mt-6 break-after-avoid border-t pt-8 text-lg font-semibold tracking-tight first-of-type:mt-0 first-of-type:border-0 first-of-type:pt-0 print:mt-6 print:pt-5"
    >
      {children}
    </h2>
  ),
  h3: ({ children }) => <h3 className="mt-7 mb-2 break-after-avoid text-[15px] font-semibold">{children}</h3>,
  p: ({ children }) => <p className="my-2.5">{children}</p>,
  strong: ({ children }) => <strong className="font-semibold">{children}</strong>,
  blockquote: ({ children }) => (
    <blockquote className="mt-3 mb-6 rounded-r-md border-l-2 border-input bg-muted px-4 py-px [h1+&]:mt-0">
      {children}
    </blockquote>
  ),
  ul: ({ children }) => (
    <ul className="my-2.5 list-disc space-y-1.5 pl-5 marker:text-input in-[li]:mt-1 in-[li]:mb-3 in-[li]:list-none in-[li]:space-y-1 in-[li]:border-l in-[li]:pl-3 in-[li]:text-xs/5 in-[li]:text-muted-foreground">
      {children}
    </ul>
  ),
  li: ({ children, node }) => {
    if (!isFact(node)) return <li className="break-inside-avoid">{children}</li>
    const [label, ...value] = Children.toArray(children)
    return (
      <li className="-ml-5 grid grid-cols-[6.5rem_minmax(0,1fr)] break-inside-avoid gap-x-4 sm:grid-cols-[9.5rem_minmax(0,1fr)]">
        <span className="text-muted-foreground *:font-normal">{label}</span>
        <span>{value}</span>
      </li>
    )
  },
  pre: ({ children }) => (
    <pre className="my-3 break-inside-avoid rounded-md border bg-background p-3 whitespace-pre-wrap [&>code]:bg-transparent [&>code]:p-0">
      {children}
    </pre>
  ),
  code: ({ children }) =>
    typeof children === 'string' && /^e\d+$/.test(children) ? (
      <EvidenceLink id={children} />
    ) : (
      <code className="rounded-sm bg-muted box-decoration-clone px-1 py-0.5 font-mono text-xs wrap-anywhere">
        {children}
      </code>
    ),
  table: ({ children }) => (
    <div tabIndex={0} className="my-4 overflow-x-auto rounded-md border print:overflow-visible">
      <table className="w-full text-left text-[13px]/5 has-[th:nth-child(4)]:min-w-xl max-sm:has-[th:nth-child(4)]:[&_td:first-child]:w-36 max-sm:has-[th:nth-child(4)]:[&_td:first-child]:wrap-anywhere print:min-w-0!">
        {children}
      </table>
    </div>
  ),
  tr: ({ children }) => <tr className="break-inside-avoid">{children}</tr>,
  th: ({ children }) => (
    <th className="bg-muted/50 px-3 py-2 text-xs font-medium whitespace-nowrap text-muted-foreground">
      {children}
    </th>
  ),
  td: ({ children }) => <td className="border-t px-3 py-2 align-top tabular-nums">{children}</td>,
}

export function ReportDocument({ markdown }: { markdown: string }): ReactNode {
  return (
    <article
      aria-label="Report"
      className="min-w-0 leading-6 sm:rounded-lg sm:border sm:bg-card sm:px-9 sm:py-8 sm:shadow-xs print:border-0 print:p-0 print:shadow-none"
    >
      <Markdown remarkPlugins={[remarkGfm]} components={components}>
        {markdown}
      </Markdown>
    </article>
  )
}
