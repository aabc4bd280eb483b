import { z } from 'zod'
import { causeTitles } from '@/lib/domain/causes'
import type { Candidate, Diagnosis } from '@/lib/domain/diagnosis'
import { formatMinute, formatPeriod, listed } from '@/lib/domain/format'
import type { Incident } from '@/lib/domain/incident'
import type { Period } from '@/lib/domain/time'
import type { Gap } from '@/lib/domain/tools'
import { defineSkill, type Skill } from '../define-skill'
import { sources } from './sources'
import { witnessesOf } from './witnesses'

type Advice = Diagnosis['missingEvidence'][number]

export interface Consultation {
  incident: Pick<Incident, 'window' | 'baseline'>
  analysis: Pick<Diagnosis, 'verdict' | 'candidates' | 'gaps'>
}

export const dataAdvisor: Skill<Consultation, Advice[]> = defineSkill({
  name: 'data-advisor',
  params: z.strictObject({ maxSuspects: z.int().positive() }),
  run({ incident, analysis }: Consultation, { params, environment }): Advice[] {
    const { verdict, candidates, gaps } = analysis
    const suspects = verdict === 'confirmed' ? [] : candidates.slice(0, params.maxSuspects)
    const advice = [
      ...(environment.name === null ? [toRoute] : []),
      ...suspects.map((candidate) => toSettle(candidate, incident.window)),
      ...gaps.flatMap((gap) => toFill(gap, incident)),
    ]
    return advice.length > 0 || verdict === 'confirmed' ? advice : [toLookElsewhere(incident)]
  },
})

const toRoute: Advice = {
  hypothesis: 'Any cause: the incident fits no environment, or several, so nothing was read',
  collect:
    'Make exactly one environment in opspilot.yaml fit it. An alert fits by the labels under match, and a complaint by a service listed under services.',
}

function toSettle({ component, cause, evidence }: Candidate, window: Period): Advice {
  const proven = new Set(evidence.filter(({ role }) => role === 'proof').map(({ source }) => source))
  const wanted = witnessesOf(cause).flatMap(([source, what]) => (proven.has(source) ? [] : what))
  const what = wanted.length > 0 ? listed(wanted) : 'a profile or thread dump, and the state of each instance'
  return {
    hypothesis: `${causeTitles[cause]} in ${component}`,
    collect: `For ${component}, ${formatPeriod(window)}, collect ${what}.`,
  }
}

function toFill({ tool, kind, detail }: Gap, { window }: Consultation['incident']): Advice[] {
  const source = sources[tool]
  if (!source) return []
  const { hypothesis, data, file } = source
  const collect = {
    not_connected: `Connect ${data}, under connectors in opspilot.yaml (${file} in a snapshot).`,
    failed: `${detail}. Repair that source, which should give ${data}.`,
    no_data: `${detail}. Check that the source holds ${data}, ${formatPeriod(window)} and before.`,
    truncated: `${detail}. Look at a shorter period or at fewer services, so that all of it is read.`,
  }
  return [{ hypothesis, collect: collect[kind] }]
}

function toLookElsewhere({ baseline, window }: Consultation['incident']): Advice {
  return {
    hypothesis: 'The fault lies outside what was read, or the alarm was false',
    collect: `Nothing differs from the baseline ${formatPeriod(window)}. Check that the baseline, which ends at ${formatMinute(baseline.toMs)}, was healthy, and that every service on the path of the symptom sends telemetry.`,
  }
}
