'use client'

import { useQueryClient } from '@tanstack/react-query'
import { useState, type ReactElement, type ReactNode } from 'react'
import type { Answer } from '@/lib/domain/queries'
import { Button } from './button'
import { Dialog, DialogFooter } from './dialog'
import { Field } from './field'
import { Textarea } from './input'
import { Notice } from './notice'
import { useAction } from './use-action'

interface ConfirmFormProps {
  confirmLabel: string
  variant?: 'primary' | 'danger'
  /** Asks for a reason, with this hint. */
  reasonHint?: string
  action: (reason: string) => Promise<Answer<unknown>>
  children?: ReactNode
}

interface ConfirmDialogProps extends ConfirmFormProps {
  title: string
  description: string
  /** Without one it cannot be opened, but stays open if it is: the server's answer then says what changed. */
  trigger: ReactElement | undefined
  onDone?: () => void
}

/** The second, deliberate step of a change. It closes once the page shows what the server now holds. */
export function ConfirmDialog({
  title,
  description,
  trigger,
  onDone,
  ...form
}: ConfirmDialogProps): ReactNode {
  const [open, setOpen] = useState(false)
  return (
    <Dialog title={title} description={description} trigger={trigger} open={open} onOpenChange={setOpen}>
      <ConfirmForm
        {...form}
        onDone={() => {
          setOpen(false)
          onDone?.()
        }}
      />
    </Dialog>
  )
}

function ConfirmForm({
  confirmLabel,
  variant = 'primary',
  reasonHint,
  action,
  children,
  onDone,
}: ConfirmFormProps & { onDone: () => void }): ReactNode {
  const queries = useQueryClient()
  const [reason, setReason] = useState('')
  const { run, pending, error } = useAction(async () => {
    const answer = await action(reason)
    await queries.invalidateQueries()
    return answer
  }, onDone)

  return (
    <form
      className="grid grid-cols-1 gap-4"
      onSubmit={(event) => {
        event.preventDefault()
        run()
      }}
    >
      {children}
      {reasonHint && (
        <Field label="Reason" hint={reasonHint}>
          <Textarea
            required
            rows={3}
            maxLength={2000}
            value={reason}
            onChange={(event) => setReason(event.target.value)}
          />
        </Field>
      )}
      {error && <Notice tone="danger">{error}</Notice>}
      <DialogFooter>
        <Button
          type="submit"
          variant={variant}
          pending={pending}
          disabled={!!reasonHint && reason.trim() === ''}
        >
          {confirmLabel}
        </Button>
      </DialogFooter>
    </form>
  )
}
