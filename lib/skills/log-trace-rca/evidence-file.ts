import type { Gateway } from '@/lib/domain/agent-context'
import type { Evidence } from '@/lib/domain/evidence'
import type { Finding } from './finding'

export interface EvidenceFile {
  /** Stores a finding, once however often it is cited. */
  cite(finding: Finding): Promise<Evidence>
  all(): Evidence[]
}

export function evidenceFile(tools: Gateway): EvidenceFile {
  const stored = new Map<string, Evidence>()
  return {
    async cite(finding) {
      const key = [finding.source, finding.component, finding.key].join('\n')
      const evidence = stored.get(key) ?? (await tools.cite(finding.reading, finding.observe()))
      stored.set(key, evidence)
      return evidence
    },
    all: () => [...stored.values()],
  }
}
