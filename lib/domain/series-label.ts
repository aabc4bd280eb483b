import type { MetricSeries, Signal } from './telemetry'

type Named = Pick<MetricSeries, 'service' | 'instance' | 'name' | 'signal'>

const plainWords: Partial<Record<Signal, string>> = {
  errors: 'error rate',
  latency: 'latency',
  availability: 'availability',
  traffic: 'traffic',
}

/** Such as `p95 latency of cart`. The series' own name is used where plain words would fit another too. */
export function seriesLabel(series: Named, others: readonly Named[]): string {
  const { service, instance, name } = series
  const words = wordsFor(series)
  const ambiguous = others.some(
    (other) => other.service === service && other.name !== name && wordsFor(other) === words,
  )
  return `${ambiguous ? name : words} of ${service}${instance ? ` (${instance})` : ''}`
}

function wordsFor({ name, signal }: Named): string {
  const percentile = signal === 'latency' && /(?<![a-z])p\d{2,3}(?!\d)/i.exec(name)?.[0]
  return percentile ? `${percentile.toLowerCase()} latency` : (plainWords[signal] ?? name)
}
