'use client'

import { Check, Copy, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { Button } from './button'

const results = {
  copied: { Icon: Check, words: 'Copied' },
  failed: { Icon: X, words: 'Select the text to copy it' },
}

interface CopyButtonProps {
  text: string
  label: string
  variant?: 'ghost' | 'secondary'
  /** Its words until it is pressed. */
  children?: string
}

export function CopyButton({
  text,
  label,
  variant = 'ghost',
  children = 'Copy',
}: CopyButtonProps): ReactNode {
  const [result, setResult] = useState<keyof typeof results | null>(null)

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text)
      setResult('copied')
    } catch {
      // Browsers give no clipboard to a page served over plain HTTP from another machine.
      setResult('failed')
    }
    setTimeout(() => setResult(null), 2500)
  }

  const { Icon, words } = result ? results[result] : { Icon: Copy, words: children }
  return (
    <Button
      variant={variant}
      size="sm"
      className={variant === 'ghost' ? 'text-xs [&_svg]:size-3.5' : undefined}
      aria-label={label}
      onClick={() => void copy()}
    >
      <Icon />
      <span aria-live="polite">{words}</span>
    </Button>
  )
}
