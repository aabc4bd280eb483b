import { z } from 'zod'

const share = z.number().gt(0).lt(1)

export const paramsSchema = z.strictObject({
  reserveActions: z.int().min(0).max(2),
  reserveMinConfidence: z.number().min(0).max(1),
  canaryPercents: z
    .array(z.number().gt(0).lt(100))
    .min(1)
    .refine((percents) => percents.every((percent, i) => percent > (percents[i - 1] ?? 0)), 'must rise'),
  scaleFactor: z.number().gt(1).max(4),
  minBaselineSamples: z.int().min(3),
  healthyErrorCeiling: share,
  toleranceSpreads: z.number().positive(),
  toleranceShare: z.number().positive(),
  errorTolerance: share,
  comparableTrafficShare: share,
  minTrafficShare: share,
  statementShare: share,
  maxIndexColumns: z.int().min(1),
  maxStatementLength: z.int().positive(),
})
export type Params = z.infer<typeof paramsSchema>
