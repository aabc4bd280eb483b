'use client'

import { useState, type ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Select } from '@/components/ui/input'
import { keyRoleSchema, type KeyRole } from '@/lib/domain/actor'

export const roleWords: Record<KeyRole, { label: string; meaning: string }> = {
  viewer: { label: 'Viewer', meaning: 'Reads incidents, alerts and reports, and changes nothing.' },
  responder: {
    label: 'Responder',
    meaning: 'Reports and resolves incidents, and approves or rejects fixes.',
  },
  admin: { label: 'Admin', meaning: 'Does all that a responder does, and manages people and API keys.' },
  ingest: { label: 'Ingest', meaning: 'Posts alerts and complaints, and reads nothing.' },
}

export function RoleField({ roles, initial }: { roles: readonly KeyRole[]; initial: KeyRole }): ReactNode {
  const [role, setRole] = useState(initial)
  return (
    <Field label="Role" hint={roleWords[role].meaning}>
      <Select name="role" value={role} onChange={(event) => setRole(keyRoleSchema.parse(event.target.value))}>
        {roles.map((option) => (
          <option key={option} value={option}>
            {roleWords[option].label}
          </option>
        ))}
      </Select>
    </Field>
  )
}
