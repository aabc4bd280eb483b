'use client'

import { useActionState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import type { EntranceAction } from './entrance-action'
import { NewPasswordField } from './new-password-field'

export function SetupForm({ token, setUp }: { token: string; setUp: EntranceAction }): ReactNode {
  const [refused, submit, pending] = useActionState(setUp, null)
  return (
    <form action={submit} className="grid gap-4">
      {token ? (
        <input type="hidden" name="token" value={token} />
      ) : (
        <Field
          label="Set-up token"
          hint="It is at the end of the link that OpsPilot printed when it started."
        >
          <Input
            name="token"
            autoComplete="off"
            spellCheck={false}
            required
            autoFocus
            className="font-mono"
          />
        </Field>
      )}
      <Field label="Name">
        <Input
          name="name"
          autoComplete="name"
          required
          autoFocus={token !== ''}
          defaultValue={refused?.name}
        />
      </Field>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required defaultValue={refused?.email} />
      </Field>
      <NewPasswordField label="Password" />
      {refused && !pending && <Notice tone="danger">{refused.message}</Notice>}
      <Button type="submit" variant="primary" pending={pending}>
        Create account
      </Button>
    </form>
  )
}
