import type { Transaction } from '../context'
import type { Action } from '../generated/client'
import { appendEvent, bySystem } from '../timeline/append'

export async function freezeService(
  tx: Transaction,
  { scope, service, incidentId }: Action,
  reason: string,
): Promise<void> {
  await tx.freeze.createMany({ data: { scope, service, incidentId, reason }, skipDuplicates: true })
  const text = `${service} is frozen: OpsPilot changes nothing there until a person lifts the freeze.`
  await appendEvent(tx, incidentId, { kind: 'progress', by: bySystem, text })
}
