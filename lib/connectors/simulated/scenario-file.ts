import { z } from 'zod'
import { reportedAlertSchema } from '@/lib/domain/incident'
import { changeSchema } from '@/lib/domain/telemetry'
import { initialValue, targetOf } from './settings'
import { driftShape, serviceNamed, settingValue, systemShape } from './world'

const secondsAgo = z.number().nonnegative()

const fileShape = z.strictObject({
  title: z.string(),
  description: z.string(),
  /** All that the agents are told. */
  reported: z.strictObject({
    title: z.string(),
    service: z.string().optional(),
    alerts: z.array(reportedAlertSchema.omit({ startsAtMs: true }).extend({ secondsAgo })).default([]),
    complaint: z.strictObject({ secondsAgo, text: z.string() }).optional(),
  }),
  ...systemShape,
  changes: z
    .array(
      z.strictObject({
        ...changeSchema.pick({ service: true, kind: true, key: true, author: true }).shape,
        secondsAgo,
        to: settingValue,
        liveAfterSeconds: z.number().nonnegative().default(0),
      }),
    )
    .default([]),
  drifts: z.array(z.strictObject({ ...driftShape, secondsAgo })).default([]),
})
export type ScenarioFile = z.infer<typeof fileShape>

/** A name that points at nothing would quietly give a world with no fault. */
export const scenarioFileSchema = fileShape.superRefine((file, context) => {
  const demand = (holds: unknown, path: (string | number)[], message: string): void => {
    if (!holds) context.addIssue({ code: 'custom', path, message })
  }
  file.services.forEach(({ calls, config, database }, place) => {
    const later = { services: file.services.slice(place + 1) }
    for (const { service } of calls) {
      demand(
        serviceNamed(later, service),
        ['services', place, 'calls'],
        `${service} is not listed after its caller`,
      )
    }
    if (!database) return
    const path = ['services', place, 'database']
    for (const key of [database.poolSizeKey, ...(database.cache ? [database.cache.key] : [])]) {
      demand(Object.hasOwn(config, key), path, `${key} is not in the service's config`)
    }
    for (const { table } of database.statements) {
      demand(
        database.tables.some(({ name }) => name === table),
        path,
        `${table} is not one of its tables`,
      )
    }
  })
  file.changes.forEach((change, place) => {
    demand(
      initialValue(file, targetOf(change)) !== undefined,
      ['changes', place],
      'there is no such service or key',
    )
  })
  file.drifts.forEach(({ service, table }, place) => {
    const found = serviceNamed(file, service)
    const exists = table ? found?.database?.tables.some(({ name }) => name === table.name) : found
    demand(exists, ['drifts', place], 'there is no such service or table')
  })
})
