import { Check, Minus, TrendingDown, X, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { EvidenceLink } from '@/components/evidence/evidence-link'
import type { Label } from '@/components/labels/incident-badges'
import { cn } from '@/components/ui/cn'
import { Notice } from '@/components/ui/notice'
import { toneText } from '@/components/ui/tone'
import { describeBound } from '@/lib/domain/describe-plan'
import { formatValue } from '@/lib/domain/format'
import type { Measurement, Outcome, Result } from '@/lib/domain/outcome'

const resultLabels: Record<Result, Label> = {
  recovered: { text: 'Recovery was measured', tone: 'success' },
  not_recovered: { text: 'It did not help', tone: 'warning' },
  worse: { text: 'It made things worse', tone: 'danger' },
  inconclusive: { text: 'The result is not known', tone: 'warning' },
}

const judgements: Record<Measurement['judgement'], Label & { icon: LucideIcon }> = {
  met: { text: 'Met', tone: 'success', icon: Check },
  not_met: { text: 'Not met', tone: 'warning', icon: X },
  worse: { text: 'Worse', tone: 'danger', icon: TrendingDown },
  no_data: { text: 'No data', tone: 'neutral', icon: Minus },
}

export function Verification({ outcome }: { outcome: Outcome }): ReactNode {
  const { text, tone } = resultLabels[outcome.result]
  return (
    <div className="space-y-2">
      <Notice tone={tone} title={text}>
        {outcome.summary}
      </Notice>
      {outcome.measurements.length > 0 && (
        <table aria-label="Verification" className="w-full text-[13px]/5">
          <thead className="text-xs text-muted-foreground">
            <tr className="*:py-1.5 *:font-medium">
              <th className="text-left">Criterion</th>
              <th className="text-right">Before</th>
              <th className="text-right">After</th>
              <th className="text-right">
                <span className="max-sm:sr-only">Result</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {outcome.measurements.map((measurement, index) => (
              <Row key={index} {...measurement} />
            ))}
          </tbody>
        </table>
      )}
    </div>
  )
}

function Row({ criterion, before, after, judgement, evidenceId }: Measurement): ReactNode {
  const { text, tone, icon: Icon } = judgements[judgement]
  const show = (value: number | null): string =>
    value === null ? 'none' : formatValue(value, criterion.unit)
  return (
    <tr className="border-t align-top tabular-nums *:py-1.5 [&>td]:pl-3 [&>td]:text-right [&>td]:whitespace-nowrap">
      <th scope="row" className="text-left font-normal wrap-anywhere">
        {criterion.label}{' '}
        <span className="whitespace-nowrap text-muted-foreground">{describeBound(criterion)}</span>{' '}
        {evidenceId && <EvidenceLink id={evidenceId} />}
      </th>
      <td className="text-muted-foreground">{show(before)}</td>
      <td className="font-medium">{show(after)}</td>
      <td className={cn('font-medium', toneText[tone])}>
        <Icon className="inline size-3.5 align-[-2px]" /> <span className="max-sm:sr-only">{text}</span>
      </td>
    </tr>
  )
}
