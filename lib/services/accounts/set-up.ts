import { constantTimeEqual } from 'better-auth/crypto'
import { setupSchema } from '@/lib/domain/access'
import { parseOrRefuse, Refusal } from '@/lib/domain/refusal'
import { audit } from '../audit'
import type { Installation } from '../context'
import { changePeople } from './change-people'
import { insertPerson } from './insert-person'
import { setupToken } from './setup-token'

/** Makes the first admin. */
export async function setUp({ db, secret }: Installation, input: unknown): Promise<void> {
  const { token, ...person } = parseOrRefuse(setupSchema, input)
  await changePeople(db, async (tx) => {
    const expected = await setupToken({ db: tx, secret })
    if (expected === null) throw new Refusal('conflict', 'OpsPilot is already set up. Sign in instead')
    if (!constantTimeEqual(token, expected)) {
      throw new Refusal('forbidden', 'The set-up token is wrong. Use the link that OpsPilot printed at start')
    }
    const { id, name, email, role } = await insertPerson(tx, { ...person, role: 'admin' })
    await audit(
      tx,
      { kind: 'user', id, name, role },
      { verb: 'account.set_up', subject: id, detail: { email } },
    )
  })
}
