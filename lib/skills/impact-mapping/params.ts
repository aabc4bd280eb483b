import { z } from 'zod'
import { shiftRulesSchema } from '@/lib/domain/measure/shift'
import { surgeRulesSchema } from '@/lib/domain/measure/surge'

export const paramsSchema = z.strictObject({
  maxFacts: z.int().nonnegative(),
  maxEndpoints: z.int().nonnegative(),
  shift: shiftRulesSchema,
  surge: surgeRulesSchema,
})
export type Params = z.infer<typeof paramsSchema>
