import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { PASSWORD_LENGTH } from '@/lib/domain/access'

export function NewPasswordField({ label }: { label: string }): ReactNode {
  return (
    <Field label={label} hint={`Use at least ${PASSWORD_LENGTH.min} characters.`}>
      <Input
        name="password"
        type="password"
        autoComplete="new-password"
        required
        minLength={PASSWORD_LENGTH.min}
      />
    </Field>
  )
}
