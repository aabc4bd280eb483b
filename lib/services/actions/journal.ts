import { maskSetting } from '@/lib/domain/masking'
import type { Journal, Progress, RollbackPoint } from '@/lib/domain/outcome'
import type { Installation } from '../context'
import { seal, unseal } from './seal'
import { planOf } from './view'

export function actionJournal({ db, secret }: Installation, id: string): Journal {
  return {
    async load() {
      const { rollbackPoint, progress } = await db.action.findUniqueOrThrow({ where: { id } })
      if (rollbackPoint === null) return null
      return {
        point: JSON.parse(unseal(rollbackPoint, secret, id)) as RollbackPoint,
        progress: progress as Progress,
      }
    },
    async begin(point, progress) {
      const { operation } = planOf(await db.action.findUniqueOrThrow({ where: { id } }))
      // The condition keeps a first rollback point from ever being replaced.
      await db.action.update({
        where: { id, rollbackPoint: null },
        data: {
          rollbackPoint: seal(JSON.stringify(point), secret, id),
          rollbackShown: maskSetting('key' in operation ? operation.key : undefined, point.restore),
          rollbackPointAt: new Date(),
          progress,
        },
      })
    },
    async save(progress) {
      await db.action.update({ where: { id }, data: { progress } })
    },
  }
}
