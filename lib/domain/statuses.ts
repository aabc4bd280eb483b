import { z } from 'zod'

export const incidentStatusSchema = z.enum([
  'investigating',
  'awaiting_approval',
  'remediating',
  /** OpsPilot can do no more: a person has to look. */
  'escalated',
  /** Closed, with recovery measured. */
  'recovered',
  /** Closed by a person, or because its alerts cleared. Nothing was measured. */
  'resolved',
])
export type IncidentStatus = z.infer<typeof incidentStatusSchema>

export function isOpen(status: IncidentStatus): boolean {
  return status !== 'recovered' && status !== 'resolved'
}

export const actionStatusSchema = z.enum([
  'planned',
  'awaiting_approval',
  'rejected',
  'expired',
  /** An approved L3, left to a person. */
  'manual',
  'running',
  'succeeded',
  'failed',
  'rolled_back',
])
export type ActionStatus = z.infer<typeof actionStatusSchema>

export const approvalStatusSchema = z.enum(['pending', 'approved', 'rejected', 'expired'])
export type ApprovalStatus = z.infer<typeof approvalStatusSchema>
