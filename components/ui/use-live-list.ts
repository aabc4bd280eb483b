import { useQuery } from '@tanstack/react-query'
import { fetchJson } from './fetch-json'
import type { Params } from './search-string'

const REFRESH_MS = 4000

/** A page of `/api/v1/NAME` that starts as the server rendered it, and keeps itself fresh. */
export function useLiveList<P>(name: string, params: Params, initial: P): { page: P; outOfDate: boolean } {
  const {
    data = initial,
    isError,
    isPaused,
  } = useQuery({
    queryKey: [name, 'list', params],
    queryFn: () => fetchJson<P>(`/api/v1/${name}`, params),
    initialData: initial,
    // Back shows a page as it was first rendered.
    refetchOnMount: 'always',
    refetchInterval: REFRESH_MS,
  })
  return { page: data, outOfDate: isError || isPaused }
}
