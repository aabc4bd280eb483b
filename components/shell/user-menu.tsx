'use client'

import { ChevronsUpDown, KeyRound, LogOut, Monitor, Moon, Sun } from 'lucide-react'
import Link from 'next/link'
import { useTheme } from 'next-themes'
import { startTransition, type ReactNode } from 'react'
import { Menu, MenuItem, MenuRadioGroup, MenuRadioItem, MenuSeparator } from '@/components/ui/menu'

const themes = [
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
  { value: 'system', label: 'Same as the device', icon: Monitor },
]

interface UserMenuProps {
  name: string
  role: string
  signOut: () => Promise<void>
}

export function UserMenu({ name, role, signOut }: UserMenuProps): ReactNode {
  const { theme, setTheme } = useTheme()
  const trigger = (
    <button
      aria-label={`Account: ${name}`}
      className="flex min-w-0 items-center gap-2.5 rounded-md p-1.5 text-left hover:bg-muted"
    >
      <span className="grid size-7 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent uppercase">
        {Array.from(name)[0]}
      </span>
      <span className="min-w-0 flex-1 max-lg:hidden">
        <span className="block truncate text-[13px]/4 font-medium">{name}</span>
        <span className="block text-xs text-muted-foreground capitalize">{role}</span>
      </span>
      <ChevronsUpDown className="size-3.5 text-muted-foreground max-lg:hidden" />
    </button>
  )
  return (
    <Menu trigger={trigger}>
      <MenuRadioGroup aria-label="Theme" value={theme} onValueChange={setTheme}>
        {themes.map(({ value, label, icon: Icon }) => (
          <MenuRadioItem key={value} value={value}>
            <Icon />
            {label}
          </MenuRadioItem>
        ))}
      </MenuRadioGroup>
      <MenuSeparator />
      <MenuItem asChild>
        <Link href="/account">
          <KeyRound />
          Your account
        </Link>
      </MenuItem>
      <MenuItem onSelect={() => startTransition(signOut)}>
        <LogOut />
        Sign out
      </MenuItem>
    </Menu>
  )
}
