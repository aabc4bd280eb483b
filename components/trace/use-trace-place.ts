import { useSearchParams } from 'next/navigation'
import { useEffect, useState } from 'react'

/** The ids of the chosen span and of the one zoomed into. */
export interface TracePlace {
  span: string | null
  zoom: string | null
}

/** Browsers limit how often the address may change, and a held arrow key would pass that limit. */
const WRITE_DELAY_MS = 120

/** State that starts from the URL and is mirrored to it, so that the address can be shared. */
export function useTracePlace(): [TracePlace, (change: Partial<TracePlace>) => void] {
  const params = useSearchParams()
  const [place, setPlace] = useState({ span: params.get('span'), zoom: params.get('zoom') })

  useEffect(() => {
    const timer = setTimeout(() => {
      const url = new URL(location.href)
      for (const [name, value] of Object.entries(place)) {
        if (value === null) url.searchParams.delete(name)
        else url.searchParams.set(name, value)
      }
      if (url.href !== location.href) history.replaceState(null, '', url)
    }, WRITE_DELAY_MS)
    return () => clearTimeout(timer)
  }, [place])

  return [place, (change) => setPlace((current) => ({ ...current, ...change }))]
}
