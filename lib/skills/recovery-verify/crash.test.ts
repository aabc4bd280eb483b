import { describe, expect, it } from 'vitest'
import type { Job } from '@/lib/agents/recovery-verifier'
import { aCanary } from '@/test/remedy-inputs'
import { remedyRig, type RigOptions } from '@/test/remedy-rig'

type Rig = ReturnType<typeof remedyRig>

const canary = { action: aCanary(), authority: 'approved' } as const
const watch = { intervalMs: 45_000, stepMs: 45_000, finalMs: 90_000 }

/**
 * Runs the job until `dies` says so, asked just before and just after each call to the outside. From then
 * on nothing of the run goes on, not even a `catch`. False when the run reached its end.
 */
function crash(rig: Rig, job: Partial<Job>, dies: (point: string) => boolean) {
  return new Promise<boolean>((resolve, reject) => {
    const pass = (point: string) => (dies(point) ? new Promise(() => resolve(true)) : undefined)
    const mortal = <T extends object>(owner: T, ...names: (keyof T & string)[]): T => {
      const wrap =
        (name: keyof T & string) =>
        async (...args: unknown[]) => {
          await pass(`before ${name}`)
          const result = await (owner[name] as (...args: unknown[]) => unknown)(...args)
          await pass(`after ${name}`)
          return result
        }
      return { ...owner, ...Object.fromEntries(names.map((name) => [name, wrap(name)])) }
    }
    const { context } = rig
    rig
      .verify(
        { ...job, journal: mortal(rig.journal, 'load', 'begin', 'save') },
        {
          ...mortal(context, 'say', 'standing'),
          clock: mortal(context.clock, 'sleep'),
          tools: mortal(context.tools, 'read', 'cite'),
          environment: { ...context.environment, actuator: mortal(rig.actuator, 'inspect', 'write') },
        },
      )
      .then(() => resolve(false), reject)
  })
}

const atPoint = (left: number) => () => left-- === 0

describe('a crash', () => {
  it.each<[string, RigOptions, Partial<Job>, object, string[]]>([
    [
      'a rollback that works',
      { liveAfterMs: 20_000 },
      {},
      { result: 'recovered', change: 'kept' },
      ['good@100'],
    ],
    [
      'a canary that works',
      {},
      canary,
      { result: 'recovered', change: 'kept' },
      ['good@10', 'good@50', 'good@100'],
    ],
    [
      'a canary that does harm',
      { errors: ({ percent }) => (percent < 50 ? 0.3 : 0.9) },
      canary,
      { result: 'worse', change: 'undone' },
      ['good@10', 'good@50', 'bad@100'],
    ],
    [
      'a canary that does not help',
      { errors: () => 0.3 },
      canary,
      { result: 'not_recovered', change: 'undone' },
      ['good@10', 'good@50', 'good@100', 'bad@100'],
    ],
  ])('at any point of %s leaves each write made once', async (_, options, job, ending, writes) => {
    let point = 0
    for (let crashed = true; crashed; point++) {
      const rig = remedyRig(options)
      rig.context.environment.watch = watch
      crashed = await crash(rig, job, atPoint(point))
      if (rig.writes.length > 0) expect((await rig.journal.load())?.point.restore).toBe('bad')
      // The run that takes over crashes too, early on.
      await crash(rig, job, atPoint(point % 13))
      const outcome = await rig.verify(job)
      expect({ point, ...outcome, writes: rig.written() }).toMatchObject({ point, ...ending, writes })
      expect(outcome.steps.map(({ percent }) => `good@${percent}`)).toEqual(
        writes.filter((w) => w !== 'bad@100'),
      )
    }
    expect(point).toBeGreaterThan(40)
  })

  it.each(['before write', 'after write', 'after sleep'])(
    '%s does not lead to overwriting someone else',
    async (at) => {
      const rig = remedyRig()
      await crash(rig, canary, (point) => point === at)
      rig.set('theirs')
      const summary = expect.stringContaining('someone else')
      expect(await rig.verify(canary)).toMatchObject({ result: 'inconclusive', summary })
      expect(rig.state.value).toBe('theirs')
    },
  )

  it('before the first write has policy checked again', async () => {
    const rig = remedyRig()
    await crash(rig, {}, (point) => point === 'before write')
    rig.standing.frozen = 'Harm.'
    expect(await rig.verify()).toMatchObject({ result: 'inconclusive', change: 'none' })
    expect(rig.writes).toEqual([])
  })

  it('after a write is not reported as no change while the target cannot be read', async () => {
    const rig = remedyRig()
    await crash(rig, {}, (point) => point === 'after write')
    rig.actuator.inspect = () => Promise.reject(new Error('Down'))
    const summary = expect.stringContaining('may be in force')
    expect(await rig.verify()).toMatchObject({ result: 'inconclusive', change: 'kept', summary })
  })
})
