import type { Transaction } from '../context'
import { enqueue } from '../enqueue'

export async function startAction(tx: Transaction, id: string): Promise<void> {
  await tx.action.update({ where: { id }, data: { status: 'running' } })
  await enqueue(tx, 'remediate', id)
}
