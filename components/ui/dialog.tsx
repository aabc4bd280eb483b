'use client'

import { X } from 'lucide-react'
import { Dialog as Primitive } from 'radix-ui'
import { useRef, type ReactElement, type ReactNode } from 'react'
import { Button } from './button'
import { cn } from './cn'

const placements = {
  centre: 'inset-x-3 top-[8dvh] mx-auto max-h-[84dvh] max-w-lg animate-appear rounded-xl border',
  side: 'inset-y-0 right-0 w-full max-w-2xl animate-slide-in sm:border-l',
}

interface DialogProps {
  title: string
  description: ReactNode
  /** The button that opens it. */
  trigger?: ReactElement
  open?: boolean
  onOpenChange?: (open: boolean) => void
  /** `side` makes it a sheet. */
  placement?: keyof typeof placements
  children: ReactNode
}

export function Dialog({
  title,
  description,
  trigger,
  placement = 'centre',
  children,
  ...state
}: DialogProps): ReactNode {
  const opener = useRef<HTMLElement>(null)
  return (
    <Primitive.Root {...state}>
      {trigger && <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>}
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 animate-appear bg-black/40 dark:bg-black/60" />
        <Primitive.Content
          onOpenAutoFocus={(event) => {
            opener.current = document.activeElement as HTMLElement | null
            // A sheet is for reading, from its top.
            if (placement !== 'side') return
            event.preventDefault()
            const sheet = event.target as HTMLElement
            sheet.focus()
          }}
          // Radix gives the focus back only to a trigger.
          onCloseAutoFocus={trigger ? undefined : () => opener.current?.focus({ preventScroll: true })}

          className={cn(
            'fixed z-50 overflow-y-auto bg-card p-5 shadow-xl outline-none',
            placements[placement],
          )}
        >
          <Primitive.Title className="pr-8 text-base font-semibold">{title}</Primitive.Title>
          <Primitive.Description className="mt-1 mb-5 text-muted-foreground">
            {description}
          </Primitive.Description>
          {children}
          <Primitive.Close asChild>
            <Button variant="ghost" size="icon" aria-label="Close" className="absolute top-4 right-3">
              <X />
            </Button>
          </Primitive.Close>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  )
}

/** The last row of a dialog: Cancel, then the buttons given. */
export function DialogFooter({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap justify-end gap-2 pt-1">
      <Primitive.Close asChild>
        <Button>Cancel</Button>
      </Primitive.Close>
      {children}
    </div>
  )
}
