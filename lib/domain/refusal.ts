import type { z } from 'zod'

export type RefusalKind = 'invalid' | 'unauthenticated' | 'forbidden' | 'not_found' | 'conflict' | 'too_large'

/** An expected failure, whose message is written for the user and is shown as it is. */
export class Refusal extends Error {
  override readonly name = 'Refusal'
  constructor(
    readonly kind: RefusalKind,
    message: string,
  ) {
    super(message)
  }
}

/** By name, since the console's bundles each hold a copy of the class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === 'Refusal'
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** One line that names the first few fields at fault. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ')
}

export function parseOrRefuse<S extends z.ZodType>(schema: S, input: unknown, where?: string): z.output<S> {
  const parsed = schema.safeParse(input)
  if (parsed.success) return parsed.data
  throw new Refusal('invalid', `${where ? `${where}: ` : ''}${describeIssues(parsed.error)}`)
}
