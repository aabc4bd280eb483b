import type { Installation } from '../context'

export function databaseAnswers({ db }: Installation): Promise<boolean> {
  return db.$queryRaw`SELECT 1`.then(
    () => true,
    () => false,
  )
}
