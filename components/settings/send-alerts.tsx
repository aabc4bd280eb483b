import type { ReactNode } from 'react'
import { Section } from '@/components/ui/card'
import { CodeBlock } from '@/components/ui/code-block'
import { senderSnippets } from './sender-snippets'

export function SendAlerts({ origin }: { origin: string }): ReactNode {
  const { alertmanager, prometheus } = senderSnippets(origin)
  return (
    <Section
      title="Send alerts here"
      description="Create a key with the ingest role, and put it in place of YOUR_KEY. Send from Alertmanager, or straight from Prometheus."
    >
      <div className="grid gap-3">
        <CodeBlock label="alertmanager.yml" code={alertmanager} className="bg-card" />
        <CodeBlock label="prometheus.yml" code={prometheus} className="bg-card" />
      </div>
    </Section>
  )
}
