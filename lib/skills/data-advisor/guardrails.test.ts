import { describe, expect, it } from 'vitest'
import { testContext } from '@/test/agent-context'
import { investigate, symptoms } from '@/test/telemetry'
import { dataAdvisor } from '.'

const advise = (analysis) =>
  dataAdvisor({ incident: symptoms, analysis: { candidates: [], gaps: [], ...analysis } }, testContext())

describe('data-advisor', () => {
  it.each(['not_connected', 'failed', 'no_data', 'truncated'])(
    'does not pass over a source that is %s, even when the cause is confirmed',
    async (kind) => {
      const advice = await advise({
        verdict: 'confirmed',
        gaps: [{ tool: 'logs', kind, detail: 'What went wrong' }],
      })
      expect(advice).toHaveLength(1)
      expect(advice[0].collect).toContain(kind === 'not_connected' ? 'opspilot.yaml' : 'What went wrong')
    },
  )

  it('names every kind of source to connect when there is no connector', async () => {
    const { missingEvidence } = await investigate({})
    const connect = missingEvidence.filter(({ collect }) => collect.includes('opspilot.yaml'))
    expect(connect.map(({ collect }) => collect.match(/([\w-]+)\.jsonl/)[1]).sort()).toEqual([
      'changes',
      'dependencies',
      'kubernetes',
      'logs',
      'metrics',
      'slow-queries',
      'spans',
    ])
  })

  it('never leaves an unconfirmed diagnosis without advice', async () => {
    expect(await advise({ verdict: 'insufficient' })).toHaveLength(1)
    expect(await advise({ verdict: 'confirmed' })).toEqual([])
  })

  it('does not ask for a source that already bears the suspect out', async () => {
    const evidence = [{ source: 'logs', role: 'proof' }]
    const [{ collect }] = await advise({
      verdict: 'weak',
      candidates: [{ component: 'cart', cause: 'db_pool_exhausted', evidence }],
    })
    expect(collect).toMatch(
      /^For cart, from 2026-01-15 12:00 UTC to 2026-01-15 12:10 UTC, .*connections in use/,
    )
    expect(collect).not.toContain('errors')
  })
})
