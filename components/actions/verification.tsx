import { Check, Minus, TriangleAlert, X, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { EvidenceLink, EvidenceLinks } from '@/components/evidence/evidence-link'
import type { Label } from '@/components/labels/incident-badges'
import { cn } from '@/components/ui/cn'
import { toneText } from '@/components/ui/tone'
import { earlierLevels } from '@/lib/domain/describe-evidence'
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
  worse: { text: 'Worse', tone: 'danger', icon: TriangleAlert },
  no_data: { text: 'No data', tone: 'neutral', icon: Minus },
}

export function Verification({ outcome, chart }: { outcome: Outcome; chart: ReactNode }): ReactNode {
  const { text, tone } = resultLabels[outcome.result]
  // Traffic judges no fix, so it gets a row only where it spoils the comparison.
  const steady = outcome.measurements.filter(
    ({ criterion, judgement }) => criterion.signal === 'traffic' && judgement === 'met',
  )
  const earlier = earlierLevels(outcome)
  const rows = outcome.measurements.filter((measurement) => !steady.includes(measurement))
  return (
    <div className="space-y-3 border-y py-4">
      <div>
        <h4 className={cn('font-semibold', toneText[tone])}>{text}</h4>
        <p className="text-[13px]/5 text-muted-foreground">{outcome.summary}</p>
      </div>
      {chart}
      {rows.length > 0 && (
        <table aria-label="Verification" className="w-full text-[13px]/5">
          <thead className="text-xs text-muted-foreground">
            <tr className="*:py-1.5 *:font-medium">
              <th className="text-left">Criterion</th>
              <th className="text-right">{earlier.heading}</th>
              <th className="text-right">After</th>
              <th className="text-right">
                <span className="max-sm:sr-only">Result</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map((measurement, index) => (
              <Row key={index} {...measurement} before={earlier.of(measurement)} />
            ))}
          </tbody>
        </table>
      )}
      {steady.length > 0 && (
        <p className="text-[13px]/5 text-muted-foreground">
          Traffic stayed comparable.{' '}
          <EvidenceLinks ids={steady.flatMap(({ evidenceId }) => evidenceId ?? [])} />
        </p>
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
