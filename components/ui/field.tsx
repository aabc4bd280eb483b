import { Slot } from 'radix-ui'
import { useId, type ReactElement, type ReactNode } from 'react'
import { cn } from './cn'

interface FieldProps {
  label: string
  hint?: ReactNode
  className?: string
  /** One control, which gets the label and the hint. */
  children: ReactElement
}

export function Field({ label, hint, className, children }: FieldProps): ReactNode {
  const id = useId()
  return (
    <div className={cn('grid content-start gap-1.5', className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <Slot.Root id={id} aria-describedby={hint ? `${id}-hint` : undefined}>
        {children}
      </Slot.Root>
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted-foreground">
          {hint}
        </p>
      )}
    </div>
  )
}
