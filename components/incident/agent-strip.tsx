import {
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleMinus,
  CirclePause,
  LoaderCircle,
  type LucideIcon,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { agentLabels } from '@/components/labels/agents'
import { cn } from '@/components/ui/cn'
import { toneFill, toneText, type Tone } from '@/components/ui/tone'
import type { IncidentDetail } from '@/lib/domain/views'
import { agentSteps, type StepState } from './agent-steps'

const looks: Record<StepState, { icon: LucideIcon; tone: Tone }> = {
  done: { icon: CircleCheck, tone: 'success' },
  unsure: { icon: CircleHelp, tone: 'warning' },
  working: { icon: LoaderCircle, tone: 'accent' },
  waiting: { icon: CirclePause, tone: 'warning' },
  stopped: { icon: CircleAlert, tone: 'danger' },
  ahead: { icon: CircleDashed, tone: 'neutral' },
  skipped: { icon: CircleMinus, tone: 'neutral' },
}

export function AgentStrip({ incident }: { incident: IncidentDetail }): ReactNode {
  return (
    <ol aria-label="Agents" className="grid grid-cols-2 gap-x-3 gap-y-4 md:grid-cols-4">
      {agentSteps(incident).map(({ agent, state, note }) => {
        const { icon: Icon, tone } = looks[state]
        const working = state === 'working'
        return (
          <li key={agent} aria-current={working ? 'step' : undefined} className="min-w-0">
            <div
              className={cn(
                'mb-2.5 h-0.75 rounded-full transition-colors',
                toneFill[tone],
                working && 'animate-pulse',
              )}
            />
            <div className="flex flex-wrap items-center gap-x-1.5">
              <Icon className={cn('size-4', toneText[tone], working && 'animate-spin')} />
              <span className="mr-0.5 font-medium">{agentLabels[agent].stage}</span>
              <span className="font-mono text-xs text-muted-foreground max-xl:w-full max-xl:pl-5.5 max-sm:text-[11px]">
                {agent}
              </span>
            </div>
            <p className={cn('mt-0.5 pl-5.5 text-[13px]', toneText[state === 'done' ? 'neutral' : tone])}>
              {note}
            </p>
          </li>
        )
      })}
    </ol>
  )
}
