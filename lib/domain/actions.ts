import { z } from 'zod'

export const riskSchema = z.enum(['L1', 'L2', 'L3'])
export type Risk = z.infer<typeof riskSchema>

/** Values are as people see them, so a secret is masked. The exact one is read from the target. */
const transition = { service: z.string(), from: z.string(), to: z.string() }

export const operationSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('rollback_config'), ...transition, key: z.string() }),
  z.object({ type: z.literal('rollback_release'), ...transition }),
  z.object({ type: z.literal('set_config'), ...transition, key: z.string() }),
  z.object({ type: z.literal('scale'), ...transition }),
  z.object({
    type: z.literal('create_index'),
    service: z.string(),
    database: z.string(),
    table: z.string(),
    ddl: z.string(),
    undoDdl: z.string(),
  }),
])
/** An action's type with its exact arguments. */
export type Operation = z.infer<typeof operationSchema>
export type ActionType = Operation['type']
export type WriteOperation = Extract<Operation, { to: string }>

/** The one value that a write changes. */
export type Target =
  | { kind: 'config'; service: string; key: string }
  | { kind: 'release'; service: string }
  | { kind: 'replicas'; service: string }

interface CatalogueEntry<O extends Operation> {
  /** The lowest level that the action can have. */
  risk: Risk
  /** It returns to the value before, which is kept even when that does not help. */
  goesBack: boolean
  title(operation: O): string
  target(operation: O): Target | null
}

const catalogue: { [T in ActionType]: CatalogueEntry<Extract<Operation, { type: T }>> } = {
  rollback_config: {
    risk: 'L1',
    goesBack: true,
    title: ({ service, key, to }) => `Roll back ${key} of ${service} to ${to}`,
    target: ({ service, key }) => ({ kind: 'config', service, key }),
  },
  rollback_release: {
    risk: 'L1',
    goesBack: true,
    title: ({ service, to }) => `Roll back ${service} to ${to}`,
    target: ({ service }) => ({ kind: 'release', service }),
  },
  set_config: {
    risk: 'L2',
    goesBack: false,
    title: ({ service, key, to }) => `Set ${key} of ${service} to ${to}`,
    target: ({ service, key }) => ({ kind: 'config', service, key }),
  },
  scale: {
    risk: 'L2',
    goesBack: false,
    title: ({ service, to }) => `Scale ${service} to ${to} replicas`,
    target: ({ service }) => ({ kind: 'replicas', service }),
  },
  create_index: {
    risk: 'L3',
    goesBack: false,
    title: ({ table, database }) => `Create an index on ${table} in ${database}`,
    target: () => null,
  },
}

export interface CatalogueFacts {
  risk: Risk
  goesBack: boolean
  title: string
  /** Null for work that only a person carries out. */
  target: Target | null
}

export function lookUp(operation: Operation): CatalogueFacts {
  const entry: CatalogueEntry<Operation> = catalogue[operation.type]
  const { risk, goesBack } = entry
  return { risk, goesBack, title: entry.title(operation), target: entry.target(operation) }
}

export function isWrite(operation: Operation): operation is WriteOperation {
  return lookUp(operation).target !== null
}

export function higherRisk(a: Risk, b: Risk | undefined): Risk {
  return b !== undefined && b > a ? b : a
}
