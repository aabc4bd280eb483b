import {
  Activity,
  Box,
  Boxes,
  ChartLine,
  Database,
  GitCommitHorizontal,
  ScrollText,
  Waypoints,
  type LucideIcon,
} from 'lucide-react'
import type { Source } from '@/lib/domain/evidence'

export const sourceLabels: Record<Source, { text: string; icon: LucideIcon }> = {
  metrics: { text: 'Metrics', icon: ChartLine },
  logs: { text: 'Logs', icon: ScrollText },
  traces: { text: 'Traces', icon: Waypoints },
  changes: { text: 'Changes', icon: GitCommitHorizontal },
  database: { text: 'Database', icon: Database },
  'cluster-spec': { text: 'Cluster spec', icon: Box },
  'cluster-status': { text: 'Cluster status', icon: Boxes },
  probes: { text: 'Probes', icon: Activity },
}
