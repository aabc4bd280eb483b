import { STATUS_CODES } from 'node:http'
import { z } from 'zod'

export const problemSchema = z.object({
  type: z.literal('about:blank'),
  title: z.string(),
  status: z.number(),
  detail: z.string(),
})

export const PROBLEM_TYPE = 'application/problem+json'

/** An error as RFC 9457 has it. */
export function problem(status: number, detail: string, headers?: Record<string, string>): Response {
  return Response.json(
    { type: 'about:blank', title: STATUS_CODES[status], status, detail },
    { status, headers: { 'Content-Type': PROBLEM_TYPE, 'Cache-Control': 'no-store', ...headers } },
  )
}
