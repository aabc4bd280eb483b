import { z } from 'zod'
import { watchSchema } from '@/lib/domain/environment'

export const paramsSchema = z.strictObject({
  watch: watchSchema,
  overtimeShare: z.number().min(0),
  liveWithinMs: z.number().positive(),
  attempts: z.int().min(1),
  retryMs: z.number().min(0),
  beforeSamples: z.int().min(1),
  lookbackMs: z.number().positive(),
  lookbackWatches: z.number().positive(),
  minSamples: z.int().min(2),
  worseFactor: z.number().min(1),
  missShare: z.number().min(0).lt(0.5),
  staleGaps: z.number().min(1),
  chartSamplesBefore: z.int().min(1),
})
export type Params = z.infer<typeof paramsSchema>
