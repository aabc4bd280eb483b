import { judgesTheFix } from '@/lib/domain/criteria'
import { telling } from './describe'
import type { Judged, Run } from './run'

/** Puts the count of criteria met on the timeline, with the charts that explain the result. */
export async function announce({ say }: Run, { result, measurements }: Judged): Promise<void> {
  const judging = measurements.filter(({ criterion }) => judgesTheFix(criterion))
  if (judging.length === 0) return
  const met = judging.filter(({ judgement }) => judgement === 'met').length
  await say(
    result === 'worse'
      ? 'Stopped: the measurements are worse than before the change.'
      : `Success criteria met: ${met} of ${judging.length}.`,
    telling(result, measurements).flatMap(({ evidenceId }) => evidenceId ?? []),
  )
}
