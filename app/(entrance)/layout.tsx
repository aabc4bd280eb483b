import type { ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import { Logo } from '@/components/ui/logo'

export default function EntranceLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-md flex-col items-center justify-center gap-6 px-4 pt-8 pb-[12dvh]">
      <Logo />
      <Card className="w-full p-6 sm:p-8">{children}</Card>
    </main>
  )
}
