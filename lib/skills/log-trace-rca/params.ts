import { z } from 'zod'
import { shiftRulesSchema } from '@/lib/domain/measure/shift'
import { surgeRulesSchema } from '@/lib/domain/measure/surge'

const share = z.number().min(0).max(1)
const weight = z.number().positive().max(1)
const ms = z.number().nonnegative()

export const paramsSchema = z.strictObject({
  shift: shiftRulesSchema,
  surge: surgeRulesSchema,
  metrics: z.strictObject({ saturatedShare: share }),
  spans: z.strictObject({ minCalls: z.int().positive() }),
  statements: z.strictObject({
    minMeanMs: z.number().positive(),
    slowdown: z.number().min(1),
    rowsExaminedPerRow: z.number().min(1),
    sameMagnitude: z.number().min(1),
  }),
  changes: z.strictObject({ leadMs: ms, clockSkewMs: ms }),
  strength: z.record(z.enum(['saturated', 'withoutBaseline', 'precedented', 'warning', 'ceased']), weight),
  fit: z.record(
    z.enum(['releaseThenExceptions', 'suggestive', 'limitUnknown', 'unknown', 'timing', 'roomLeft']),
    weight,
  ),
  ranking: z.strictObject({
    sameOnsetMs: ms,
    explained: weight,
    leastScoreToExplain: share,
    offThePath: weight,
    // With one candidate, the verdict could never see a rival.
    maxCandidates: z.int().min(2),
    maxRuledOut: z.int().nonnegative(),
  }),
  verdict: z.strictObject({ closeRivalShare: share, minConfidence: share }),
})
export type Params = z.infer<typeof paramsSchema>
