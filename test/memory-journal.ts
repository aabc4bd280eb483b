import type { Journal, Progress, RollbackPoint } from '@/lib/domain/outcome'

/** Keeps copies, as a database does, and never replaces a rollback point. */
export function memoryJournal(): Journal {
  let stored: { point: RollbackPoint; progress: Progress } | null = null
  return {
    load: async () => structuredClone(stored),
    async begin(point, progress) {
      if (stored) throw new Error('The rollback point is already stored')
      stored = structuredClone({ point, progress })
    },
    async save(progress) {
      if (!stored) throw new Error('No rollback point is stored')
      stored = structuredClone({ ...stored, progress })
    },
  }
}
