import type { TargetWrite } from '@/lib/domain/environment'
import { formatDuration } from '@/lib/domain/format'
import type { Inspection } from '@/lib/skills/traced-target'
import type { WriteRun } from './run'

export const CHANGED_BY_ANOTHER = 'someone else has changed the target'

export function stepKey(actionId: string, index: number): string {
  return `${actionId}:step-${index + 1}`
}

export async function inspectPatiently({ target, clock, params }: WriteRun): Promise<Inspection> {
  for (let attempt = 1; ; attempt++) {
    const inspection = await target.inspect()
    if (inspection.status === 'ok' || attempt >= params.attempts) return inspection
    await clock.sleep(params.retryMs)
  }
}

export function unreadable({ message }: { message: string }): string {
  return `the target could not be read (${message})`
}

/** Compares and swaps. A write that fails may still have landed, so the target decides what happened. */
export async function writeOnce(
  run: WriteRun,
  write: Omit<TargetWrite, 'target'>,
): Promise<{ version: string } | { problem: string }> {
  for (let attempt = 1; ; attempt++) {
    const answer = await run.target.write(write)
    if (answer.status === 'written') return answer
    const inspection = await inspectPatiently(run)
    if (inspection.status === 'failed') return { problem: unreadable(inspection) }
    const { writtenBy, version } = inspection.state
    if (writtenBy === write.idempotencyKey) return { version }
    if (answer.status === 'conflict' || version !== write.expectedVersion)
      return { problem: CHANGED_BY_ANOTHER }
    if (attempt >= run.params.attempts) return { problem: `the write failed (${answer.message})` }
    await run.clock.sleep(run.params.retryMs)
  }
}

/** Waits until our write is live. Null once it is; otherwise why it is not, or is no longer ours. */
export async function awaitLive(run: WriteRun, version: string, withinMs: number): Promise<string | null> {
  const { clock, params } = run
  const startMs = clock.nowMs()
  for (;;) {
    const inspection = await inspectPatiently(run)
    if (inspection.status === 'failed') return unreadable(inspection)
    if (inspection.state.version !== version) return CHANGED_BY_ANOTHER
    if (inspection.state.live) return null
    const waitedMs = clock.nowMs() - startMs
    if (waitedMs >= withinMs) {
      return `the value is not live in the running service${withinMs > 0 ? ` after ${formatDuration(withinMs)}` : ''}`
    }
    // Ever longer pauses keep a slow rollout to a few calls.
    await clock.sleep(Math.min(Math.max(params.watch.intervalMs, waitedMs / 2), withinMs - waitedMs))
  }
}
