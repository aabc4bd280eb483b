'use client'

import { useActionState, type ReactNode } from 'react'
import { NewPasswordField } from '@/components/sign-in/new-password-field'
import { Button } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { Notice } from '@/components/ui/notice'
import type { Answer } from '@/lib/domain/queries'

interface PasswordFormProps {
  changePassword: (last: Answer<void> | null, form: FormData) => Promise<Answer<void>>
}

export function PasswordForm({ changePassword }: PasswordFormProps): ReactNode {
  const [answer, submit, pending] = useActionState(changePassword, null)
  return (
    <form action={submit} className="grid gap-4">
      <Field label="Current password">
        <Input name="current" type="password" autoComplete="current-password" required />
      </Field>
      <NewPasswordField label="New password" />
      {answer && !pending && (
        <Notice tone={answer.ok ? 'success' : 'danger'}>
          {answer.ok ? 'Your password is changed.' : answer.message}
        </Notice>
      )}
      <Button type="submit" variant="primary" pending={pending} className="justify-self-start">
        Change password
      </Button>
    </form>
  )
}
