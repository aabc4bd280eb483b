import { cva, type VariantProps } from 'class-variance-authority'
import { LoaderCircle } from 'lucide-react'
import { Slot } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'
import { cn } from './cn'

const buttonStyles = cva(
  'inline-flex max-w-full items-center justify-center gap-1.5 rounded-md border border-transparent font-medium transition-colors disabled:opacity-60 [&_svg]:size-4 [&_svg]:shrink-0',
  {
    variants: {
      variant: {
        primary: 'bg-primary text-primary-foreground shadow-xs hover:bg-primary/90',
        secondary: 'border-border bg-card text-foreground shadow-xs hover:bg-muted',
        ghost: 'text-muted-foreground hover:bg-muted hover:text-foreground',
        danger: 'border-danger/30 bg-danger-soft text-danger hover:border-danger',
      },
      size: {
        sm: 'min-h-8 px-2.5 py-1 text-[13px]',
        md: 'min-h-9 px-3 py-1.5 text-sm pointer-coarse:min-h-11',
        icon: 'size-8 shrink-0',
      },
    },
    defaultVariants: { variant: 'secondary', size: 'md' },
  },
)

interface ButtonProps extends ComponentProps<'button'>, VariantProps<typeof buttonStyles> {
  /** Styles the only child, such as a link, in place of a button. */
  asChild?: boolean
  /** Shows a spinner in place of the icon, and takes no more presses. */
  pending?: boolean
}

export function Button({
  asChild,
  pending,
  variant,
  size,
  className,
  children,
  ...props
}: ButtonProps): ReactNode {
  const classes = cn(buttonStyles({ variant, size }), className)
  if (asChild) {
    return (
      <Slot.Root className={classes} {...props}>
        {children}
      </Slot.Root>
    )
  }
  return (
    <button type="button" {...props} className={classes} disabled={pending || props.disabled}>
      {pending && <LoaderCircle className="animate-spin [&+svg]:hidden" />}
      {children}
    </button>
  )
}
