import { GeistMono } from 'geist/font/mono'
import { GeistSans } from 'geist/font/sans'
import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { Providers } from '@/components/shell/providers'
import './globals.css'

export const metadata: Metadata = {
  title: { default: 'OpsPilot', template: '%s · OpsPilot' },
  description: 'An on-call console that takes an incident from alert to verified recovery.',
}

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    // next-themes sets the theme's class before React hydrates.
    <html lang="en" className={`${GeistSans.variable} ${GeistMono.variable}`} suppressHydrationWarning>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  )
}
