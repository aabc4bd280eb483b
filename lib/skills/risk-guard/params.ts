import { z } from 'zod'

const DAY_MS = 86_400_000

/** The floor means that a parameter can make policy stricter, never looser. */
export const paramsSchema = z.strictObject({ failureMemoryMs: z.number().min(DAY_MS) })
