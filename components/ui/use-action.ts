import { unstable_rethrow } from 'next/navigation'
import { useState, useTransition } from 'react'
import type { Answer } from '@/lib/domain/queries'

export interface ActionCall<Args extends unknown[]> {
  run: (...args: Args) => void
  pending: boolean
  /** Why the last call did not go through, in words for the user. */
  error: string | null
}

const NO_ANSWER =
  'OpsPilot did not answer, so this may not have gone through. Check your connection and reload the page.'

/** Calls a server action. It stays pending until `onSuccess`, and any navigation in it, has finished. */
export function useAction<Args extends unknown[], T>(
  action: (...args: Args) => Promise<Answer<T>>,
  onSuccess?: (value: T) => unknown,
): ActionCall<Args> {
  const [pending, startTransition] = useTransition()
  const [error, setError] = useState<string | null>(null)

  function run(...args: Args): void {
    setError(null)
    startTransition(async () => {
      const answer = await action(...args).catch((thrown: unknown): Answer<T> => {
        unstable_rethrow(thrown)
        return { ok: false, message: NO_ANSWER }
      })
      if (answer.ok) await onSuccess?.(answer.value)
      else setError(answer.message)
    })
  }

  return { run, pending, error }
}
