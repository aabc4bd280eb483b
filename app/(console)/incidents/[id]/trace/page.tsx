import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { orNotFound, pageContext } from '@/app/_server/session'
import { LiveTrace } from '@/components/trace/live-trace'
import { listSpans } from '@/lib/services/traces/list'

export const metadata: Metadata = { title: 'Trace' }

export default async function TracePage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params
  return <LiveTrace initial={await orNotFound(listSpans(await pageContext(), id))} />
}
