import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { asRole, testInstallation } from '@/test/installation'
import { cookieFrom, PASSWORD, setUpAdmin, signedIn } from '@/test/people'
import { addPerson } from './add'
import { authOf } from './auth'
import { changePassword } from './change-password'
import { changeRole } from './change-role'
import { endSession } from './end-session'
import { findUserActor } from './find-user-actor'
import { listPeople } from './list'
import { removePerson } from './remove'
import { resetPassword } from './reset-password'
import { setUp } from './set-up'
import { setupToken } from './setup-token'
import { signIn } from './sign-in'
import { MAX_WRONG_PASSWORDS } from './throttle'

let installation
let admin
beforeEach(async () => {
  installation = await testInstallation()
  admin = asRole(installation, 'admin')
})
afterEach(async () => {
  vi.useRealTimers()
  await installation.close()
})

const login = { email: 'admin@example.com', password: PASSWORD }
const actorOf = (headers) => findUserActor(installation, new Headers(headers))
const audited = async () =>
  (await installation.db.auditEntry.findMany({ orderBy: { id: 'asc' } })).map(({ verb }) => verb)
const skipMinutes = (minutes) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + minutes * 60_000 })

describe('set-up', () => {
  it('makes an admin who can sign in, and then has no token', async () => {
    await setUpAdmin(installation)
    expect(await actorOf(cookieFrom(await signIn(installation, login)))).toMatchObject({
      kind: 'user',
      role: 'admin',
    })
    expect(await setupToken(installation)).toBeNull()
    expect(await audited()).toEqual(['account.set_up'])
  })

  it("refuses an empty token and another installation's", async () => {
    for (const token of ['', await setupToken({ ...installation, secret: 'another' })]) {
      await expect(setUp(installation, { ...login, name: 'admin', token })).rejects.toMatchObject({
        kind: 'forbidden',
      })
    }
    expect(await listPeople(admin)).toEqual([])
  })

  it('makes one admin out of racing set-ups', async () => {
    const token = await setupToken(installation)
    const results = await Promise.allSettled(
      ['a', 'b', 'c'].map((name) =>
        setUp(installation, { token, name, email: `${name}@example.com`, password: PASSWORD }),
      ),
    )
    expect(results.map(({ reason }) => reason?.kind ?? 'made').sort()).toEqual([
      'conflict',
      'conflict',
      'made',
    ])
    expect(await listPeople(admin)).toHaveLength(1)
  })

  it('leaves no way to sign up', async () => {
    await expect(authOf(installation).api.signUpEmail({ body: { ...login, name: 'admin' } })).rejects.toThrow(
      /not enabled/,
    )
  })
})

describe('sign-in', () => {
  beforeEach(() => setUpAdmin(installation))

  const tryWrong = (count, email = login.email) =>
    Promise.all(
      Array.from({ length: count }, () =>
        signIn(installation, { email, password: 'wrong' }).catch(({ message }) => message),
      ),
    )

  it('takes the email in any case, with spaces around it', async () => {
    const lines = await signIn(installation, { ...login, email: ' Admin@Example.com ' })
    expect(lines).toEqual([expect.stringMatching(/HttpOnly; SameSite=Lax/)])
  })

  it('does not say which of email and password is wrong', async () => {
    expect(await tryWrong(1)).toEqual(['The email or the password is wrong'])
    expect(await tryWrong(1, 'nobody@example.com')).toEqual(['The email or the password is wrong'])
  })

  it('throttles wrong passwords, even simultaneous ones, for that email and for a while', async () => {
    const messages = await tryWrong(MAX_WRONG_PASSWORDS + 3)
    expect(messages.filter((message) => message.startsWith('Too many'))).toHaveLength(3)
    await expect(signIn(installation, login)).rejects.toThrow(/Too many wrong passwords/)
    await signedIn(installation, 'other', 'viewer')
    skipMinutes(6)
    expect(await signIn(installation, login)).toHaveLength(1)
  })

  it('forgets wrong passwords after a right one', async () => {
    await tryWrong(MAX_WRONG_PASSWORDS - 1)
    await signIn(installation, login)
    expect(await tryWrong(2)).not.toContainEqual(expect.stringMatching(/Too many/))
  })

  it('ends a session on sign-out, and after 30 days', async () => {
    const [first, second] = [
      cookieFrom(await signIn(installation, login)),
      cookieFrom(await signIn(installation, login)),
    ]
    await endSession(installation, new Headers(first))
    expect(await actorOf(first)).toBeNull()
    expect(await actorOf(second)).not.toBeNull()
    skipMinutes(30 * 24 * 60 + 1)
    expect(await actorOf(second)).toBeNull()
  })
})

describe('people', () => {
  beforeEach(() => setUpAdmin(installation))

  it('applies a new role and a removal to a session that is open', async () => {
    const { id, headers } = await signedIn(installation, 'on-call', 'viewer')
    await changeRole(admin, id, { role: 'responder' })
    expect(await actorOf(headers)).toMatchObject({ id, role: 'responder' })
    await removePerson(admin, id)
    expect(await actorOf(headers)).toBeNull()
    expect(await audited()).toEqual([
      'account.set_up',
      'account.add',
      'account.change_role',
      'account.remove',
    ])
  })

  it.each(['viewer', 'responder'])('lets a %s manage nobody, not even themselves', async (role) => {
    const { id, headers } = await signedIn(installation, role, role)
    const ctx = { ...installation, actor: await actorOf(headers) }
    const results = await Promise.allSettled([
      changeRole(ctx, id, { role: 'admin' }),
      addPerson(ctx, { name: 'x', email: 'x@example.com', password: PASSWORD, role: 'admin' }),
      removePerson(ctx, id),
      listPeople(ctx),
    ])
    expect(results.map(({ reason }) => reason?.kind)).toEqual(Array(4).fill('forbidden'))
  })

  it('keeps the last admin, also when two go at once', async () => {
    const [first] = await listPeople(admin)
    await expect(removePerson(admin, first.id)).rejects.toThrow(/at least one admin/)
    await expect(changeRole(admin, first.id, { role: 'viewer' })).rejects.toThrow(/at least one admin/)
    expect(await audited()).toEqual(['account.set_up'])

    const second = await signedIn(installation, 'second', 'admin')
    await Promise.allSettled([
      removePerson(admin, first.id),
      changeRole(admin, second.id, { role: 'viewer' }),
    ])
    expect((await listPeople(admin)).filter(({ role }) => role === 'admin')).toHaveLength(1)
  })

  it.each([
    [{ email: 'ADMIN@example.com' }, /already has an account/],
    [{ email: 'no address' }, /^email: /],
    [{ password: 'short' }, /^password: use at least 8/],
    [{ name: 'a\0b' }, /^name: /],
    [{ role: 'ingest' }, /^role: /],
  ])('refuses to add %j', async (change, message) => {
    const person = { name: 'new', email: 'new@example.com', password: PASSWORD, role: 'viewer', ...change }
    await expect(addPerson(admin, person)).rejects.toThrow(message)
  })

  it('says so when the person is gone', async () => {
    await expect(removePerson(admin, 'gone')).rejects.toMatchObject({ kind: 'not_found' })
  })

  it("changes one's own password given the current one, and ends the old sessions", async () => {
    const { email, headers } = await signedIn(installation, 'viewer', 'viewer')
    const ctx = { ...installation, actor: await actorOf(headers) }
    const password = 'another password'
    await expect(changePassword(ctx, { current: 'wrong', password })).rejects.toThrow(
      /current password is wrong/,
    )

    const fresh = cookieFrom(await changePassword(ctx, { current: PASSWORD, password, role: 'admin' }))
    expect(await actorOf(headers)).toBeNull()
    expect(await actorOf(fresh)).toMatchObject({ role: 'viewer' })
    await expect(signIn(installation, { email, password: PASSWORD })).rejects.toThrow(/is wrong/)
    expect(JSON.stringify(await installation.db.account.findMany())).not.toContain(password)
  })
})

it('lets a locked-out admin back in with a reset password, and ends their sessions', async () => {
  await setUpAdmin(installation)
  const session = cookieFrom(await signIn(installation, login))
  const wrong = () => signIn(installation, { ...login, password: 'not the password' })
  await Promise.allSettled(Array.from({ length: MAX_WRONG_PASSWORDS }, wrong))
  await expect(resetPassword(asRole(installation, 'responder'), login.email)).rejects.toMatchObject({
    kind: 'forbidden',
  })

  const { password } = await resetPassword(admin, 'Admin@example.com')
  expect(await actorOf(session)).toBeNull()
  await expect(signIn(installation, login)).rejects.toThrow()
  expect(await actorOf(cookieFrom(await signIn(installation, { ...login, password })))).toMatchObject({
    role: 'admin',
  })
})
