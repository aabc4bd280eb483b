'use client'

import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { ThemeProvider } from 'next-themes'
import { useState, type ReactNode } from 'react'

export function Providers({ children }: { children: ReactNode }): ReactNode {
  // Nothing outlives its page: the next visit starts from what the server rendered, never from older data.
  const [client] = useState(
    () => new QueryClient({ defaultOptions: { queries: { gcTime: 0, staleTime: 2000, retry: 1 } } }),
  )
  return (
    <ThemeProvider attribute="class" disableTransitionOnChange>
      <QueryClientProvider client={client}>{children}</QueryClientProvider>
    </ThemeProvider>
  )
}
