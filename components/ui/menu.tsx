'use client'

import { DropdownMenu } from 'radix-ui'
import type { ComponentProps, ReactElement, ReactNode } from 'react'
import { cn } from './cn'

const item =
  'flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 outline-none data-highlighted:bg-muted pointer-coarse:py-2.5 [&_svg]:size-4 [&_svg]:text-muted-foreground'

export function Menu({
  trigger,
  className,
  ...props
}: ComponentProps<typeof DropdownMenu.Content> & { trigger: ReactElement }): ReactNode {
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={6}
          collisionPadding={12}
          className={cn(
            'z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-[calc(100vw-1.5rem)] min-w-52 animate-appear overflow-y-auto rounded-lg border bg-card p-1 shadow-lg outline-none',
            className,
          )}
          {...props}
        />
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

export function MenuItem({ className, ...props }: ComponentProps<typeof DropdownMenu.Item>): ReactNode {
  return <DropdownMenu.Item className={cn(item, className)} {...props} />
}

export const MenuRadioGroup = DropdownMenu.RadioGroup

export function MenuRadioItem({
  children,
  ...props
}: ComponentProps<typeof DropdownMenu.RadioItem>): ReactNode {
  return (
    <DropdownMenu.RadioItem className={item} {...props}>
      {children}
      <DropdownMenu.ItemIndicator className="mr-1 ml-auto size-1.5 rounded-full bg-accent" />
    </DropdownMenu.RadioItem>
  )
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="-mx-1 my-1 h-px bg-border" />
}
