import { unstable_rethrow } from 'next/navigation'
import type { Answer } from '@/lib/domain/queries'
import { isRefusal } from '@/lib/domain/refusal'
import { explainFailure } from './explain-failure'

/** Turns a failure into what a form can show. Only the public actions call it without `act`. */
export async function answer<T>(run: () => Promise<T>): Promise<Answer<T>> {
  try {
    return { ok: true, value: await run() }
  } catch (error) {
    unstable_rethrow(error)
    const { message } = isRefusal(error) ? error : await explainFailure(error)
    return { ok: false, message }
  }
}
