import { useRouter } from 'next/navigation'
import { useTransition } from 'react'
import { useAction, type ActionCall } from '@/components/ui/use-action'
import type { Answer } from '@/lib/domain/queries'

export type OpenIncident<Input> = (input: Input) => Promise<Answer<{ incidentId: string }>>

/** Calls a server action that opens an incident, and goes there. A second press cannot open another. */
export function useOpenIncident<Input>(action: OpenIncident<Input>): ActionCall<[Input]> {
  const router = useRouter()
  const [leaving, leave] = useTransition()
  const call = useAction(action, ({ incidentId }) => leave(() => router.push(`/incidents/${incidentId}`)))
  return { ...call, pending: call.pending || leaving }
}
