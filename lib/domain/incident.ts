import { z } from 'zod'
import { severitySchema } from './alert'
import { dependencySchema, signalSchema } from './telemetry'
import { periodSchema } from './time'
import { gapSchema } from './tools'

export const reportedAlertSchema = z.object({
  name: z.string(),
  service: z.string().optional(),
  severity: severitySchema.optional(),
  startsAtMs: z.number().optional(),
  summary: z.string().optional(),
  labels: z.record(z.string(), z.string()).optional(),
})
export type ReportedAlert = z.infer<typeof reportedAlertSchema>

/** What is known before any agent has run. It steers the investigation but is never evidence. */
export const symptomsSchema = z.object({
  title: z.string(),
  window: periodSchema,
  baseline: periodSchema,
  service: z.string().optional(),
  namespace: z.string().optional(),
  alerts: z.array(reportedAlertSchema),
  complaint: z.object({ atMs: z.number(), text: z.string() }).optional(),
})
export type Symptoms = z.infer<typeof symptomsSchema>

/** One series that says how a service serves its callers: latency, errors, availability or traffic. */
export const vitalSchema = z.object({
  service: z.string(),
  instance: z.string().optional(),
  name: z.string(),
  signal: signalSchema,
  unit: z.string().optional(),
  /** The median of the baseline, and a robust standard deviation around it. */
  baseline: z.number(),
  spread: z.number(),
  baselineSamples: z.number(),
  /** The level since the onset or, with none, in the window. */
  current: z.number(),
  /** When it turned worse than its baseline; null while it has not. */
  onsetMs: z.number().nullable(),
})
export type Vital = z.infer<typeof vitalSchema>

export const claimSchema = z.object({ text: z.string(), evidenceIds: z.array(z.string()) })
export type Claim = z.infer<typeof claimSchema>

/** The hand-off of `alert-intake`. */
export const incidentSchema = symptomsSchema.extend({
  severity: severitySchema,
  /** What was reported and first seen, oldest first. */
  timeline: z.array(z.object({ atMs: z.number(), text: z.string() })),
  affected: z.array(
    z.object({
      service: z.string(),
      endpoints: z.array(z.string()),
      basis: z.enum(['measured', 'reported']),
    }),
  ),
  facts: z.array(claimSchema),
  /** Of every service that has them, healthy ones too: success criteria are drawn from these. */
  vitals: z.array(vitalSchema),
  dependencies: z.array(dependencySchema),
  gaps: z.array(gapSchema),
})
export type Incident = z.infer<typeof incidentSchema>
