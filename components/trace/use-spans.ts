import { useQuery, type UseQueryResult } from '@tanstack/react-query'
import { fetchJson } from '@/components/ui/fetch-json'
import type { IncidentDetail, Page, TraceSpan } from '@/lib/domain/views'

const POLL_MS = 1500

/** Timeline events refetch the spans. Tool calls make no event, so it also polls while agents work. */
export function useSpans(incident: IncidentDetail, initial: TraceSpan[]): UseQueryResult<TraceSpan[]> {
  const working =
    incident.status === 'investigating' || incident.actions.some(({ status }) => status === 'running')
  return useQuery({
    queryKey: ['incident', incident.id, 'trace'],
    queryFn: async () => (await fetchJson<Page<TraceSpan>>(`/api/v1/incidents/${incident.id}/trace`)).items,
    initialData: initial,
    refetchInterval: ({ state }) => (working || state.status === 'error') && POLL_MS,
  })
}
