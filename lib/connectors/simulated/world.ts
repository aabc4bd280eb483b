import { z } from 'zod'
import { serviceProfileSchema, type WorldStore } from '@/lib/domain/environment'
import { changeSchema } from '@/lib/domain/telemetry'
import { toolNameSchema } from '@/lib/domain/tools'

const share = z.number().min(0).max(1)
const amount = z.number().nonnegative()
export const settingValue = z.union([z.string(), z.number(), z.boolean()]).transform(String)

/** A share of requests fails, and logs this error. */
const failureSchema = z.strictObject({ share, error: z.string() })
export type Failure = z.infer<typeof failureSchema>

const statementSchema = z.strictObject({
  query: z.string(),
  table: z.string(),
  /** The columns of its WHERE clause, which an index must begin with. */
  filter: z.array(z.string()),
  rowsReturned: amount,
})
export type Statement = z.infer<typeof statementSchema>

const databaseSchema = z.strictObject({
  name: z.string(),
  url: z.string(),
  /** The setting that holds the size of each replica's pool. */
  poolSizeKey: z.string(),
  connectionTimeoutMs: amount.default(3000),
  statementTimeoutMs: amount.default(2000),
  cache: z.strictObject({ key: z.string(), enabledValue: settingValue, hitRate: share }).optional(),
  tables: z.array(
    z.strictObject({ name: z.string(), rows: amount, indexes: z.array(z.array(z.string())).default([]) }),
  ),
  /** Each runs once a request. */
  statements: z.array(statementSchema),
})
export type Database = z.infer<typeof databaseSchema>

const releaseSchema = z.strictObject({
  version: z.string(),
  defect: failureSchema.optional(),
  /** Applied when the release first runs, and never taken back. */
  migration: z.strictObject({ name: z.string(), olderReleases: failureSchema }).optional(),
})

const serviceSchema = z.strictObject({
  name: z.string(),
  operation: z.string(),
  /** Requests from outside. The rest come from its callers. */
  requestsPerSecond: amount.default(0),
  /** `share` of its requests make the call. */
  calls: z.array(z.strictObject({ service: z.string(), share: share.default(1) })).default([]),
  workMs: amount,
  /** Each replica has one core. */
  cpuMsPerRequest: amount,
  memoryMib: amount.default(300),
  replicas: z.int().positive(),
  /** Oldest first. It starts on the first. */
  releases: z.tuple([releaseSchema], releaseSchema),
  config: z.record(z.string(), settingValue).default({}),
  database: databaseSchema.optional(),
  /** What it logs whether healthy or not. `{n}` stands for a number. */
  chatter: z
    .array(z.strictObject({ level: z.string(), message: z.string(), everySeconds: z.number().min(5) }))
    .default([]),
  profile: serviceProfileSchema.prefault({}),
})
export type Service = z.infer<typeof serviceSchema>

/** A system before anything has happened to it. */
export const systemShape = {
  namespace: z.string(),
  seed: z.int(),
  /** Tools that this system is not connected to. */
  withhold: z.array(toolNameSchema).default([]),
  /** Callers come before their callees. */
  services: z.array(serviceSchema),
}

const writeSchema = changeSchema
  .pick({ atMs: true, service: true, kind: true, key: true, author: true })
  .extend({
    to: z.string(),
    percent: z.number(),
    /** When it reaches the running service. */
    liveAtMs: z.number(),
    idempotencyKey: z.string().nullable(),
  })
export type Write = z.infer<typeof writeSchema>

/** What happens to a service with no change on record. */
export const driftShape = {
  service: z.string(),
  /** Work besides requests, shared among the replicas. */
  backgroundCores: amount.optional(),
  table: z.strictObject({ name: z.string(), rows: amount }).optional(),
}

const worldSchema = z.object({
  ...systemShape,
  /** There is no telemetry from before this. */
  bornAtMs: z.number(),
  /** Oldest first, as are the drifts. */
  writes: z.array(writeSchema),
  drifts: z.array(z.object({ ...driftShape, atMs: z.number() })),
  builtIndexes: z.array(
    z.object({ atMs: z.number(), database: z.string(), table: z.string(), columns: z.array(z.string()) }),
  ),
})
export type World = z.infer<typeof worldSchema>

export async function loadWorld(store: WorldStore): Promise<{ world: World; revision: number }> {
  const { state, revision } = await store.load()
  return { world: worldSchema.parse(state), revision }
}

export function serviceNamed(world: Pick<World, 'services'>, name: string): Service | undefined {
  return world.services.find((service) => service.name === name)
}
