import { ClipboardList, Radar, ScanSearch, ShieldCheck, type LucideIcon } from 'lucide-react'
import type { AgentName } from '@/lib/domain/agent-context'

export const agentLabels: Record<AgentName, { stage: string; icon: LucideIcon }> = {
  'alert-intake': { stage: 'Intake', icon: Radar },
  'rca-analyst': { stage: 'Diagnosis', icon: ScanSearch },
  'remediation-planner': { stage: 'Plan', icon: ClipboardList },
  'recovery-verifier': { stage: 'Fix and verify', icon: ShieldCheck },
}
