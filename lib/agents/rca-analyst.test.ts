import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { testContext } from '@/test/agent-context'
import { demoNames, demoWorld } from '@/test/demo-world'
import { alertIntake } from './alert-intake'
import { rcaAnalyst } from './rca-analyst'

async function diagnosed({ symptoms, context }) {
  const diagnosis = await rcaAnalyst.run(await alertIntake.run(symptoms, context), context)
  const [leader] = diagnosis.candidates
  const proof = new Set(leader.evidence.filter(({ role }) => role === 'proof').map(({ source }) => source))
  const ruledOut = diagnosis.ruledOut.map(({ hypothesis }) => hypothesis).join('\n')
  return {
    ...diagnosis,
    leader,
    proof: [...proof].sort(),
    ruledOut,
    evidence: context.evidence,
    said: context.said,
  }
}

describe.each([
  ['as written', false, undefined],
  ['renamed, at another time', true, Date.UTC(2027, 5, 3, 4, 17, 9)],
])('the demos %s', (_, renamed, startMs) => {
  /** The diagnosis, and the names that the given ones have in this run. */
  async function run(demo, ...originals) {
    const names = originals.map((name, i) => (renamed ? ['zulu', 'alpha', 'KNOB_7'][i] : name))
    const rename = Object.fromEntries(originals.map((name, i) => [name, names[i]]))
    return { ...(await diagnosed(await demoWorld(demo, { rename, startMs }))), names }
  }

  it('confirms an exhausted pool by logs, metrics and the change, and clears the decoy', async () => {
    const result = await run('db-pool-exhausted', 'order-service', 'payment-service', 'db.pool.maxSize')
    const [component, victim, key] = result.names
    expect(result).toMatchObject({
      verdict: 'confirmed',
      proof: ['changes', 'logs', 'metrics'],
      leader: { component, cause: 'db_pool_exhausted', change: { key, from: '50', to: '8' } },
      changes: [{ key }],
    })
    expect(result.leader.victims).toContain(victim)
    expect(result.ruledOut).toContain(`The release of ${victim}`)
  })

  it('confirms a slow statement in its client', async () => {
    const result = await run('slow-sql', 'review-service', 'pricing-service', 'db.pool.maxSize')
    const [component, decoy] = result.names
    expect(result).toMatchObject({ verdict: 'confirmed', leader: { component, cause: 'slow_sql' } })
    expect(result.leader.statement.query).toContain('FROM reviews')
    expect(result.leader.change).toBeUndefined()
    expect(result.ruledOut).toContain(decoy)
  })

  it('is weak on metrics alone, and says what to collect', async () => {
    const result = await run('thin-evidence', 'ranking-service', 'profile-service', 'avatars.rounded')
    const [component, , flag] = result.names
    expect(result).toMatchObject({
      verdict: 'weak',
      proof: ['metrics'],
      leader: { component, cause: 'cpu_saturation' },
    })
    expect(result.ruledOut).toContain(flag)
    const collect = result.missingEvidence.map((advice) => advice.collect).join('\n')
    expect(collect).toMatch(new RegExp(`For ${component}.*profile`))
    expect(collect).toContain('logs')
  })

  it('confirms a release that its errors name', async () => {
    const result = await run('wrong-fix', 'invoice-service', 'shipping-service', 'quotes.cache.seconds')
    const [component, , key] = result.names
    expect(result).toMatchObject({
      verdict: 'confirmed',
      leader: { component, cause: 'bad_deploy', change: { from: '2.14.3', to: '2.15.0' } },
    })
    expect(result.proof).toContain('changes')
    expect(result.ruledOut).toContain(key)
  })
})

it.each(demoNames)('gives the same result for %s whatever the order of the rows', async (name) => {
  const world = await demoWorld(name)
  const shuffled = async (rows) =>
    (await fc.sample(fc.noBias(fc.integer()), { seed: 7, numRuns: rows.length || 1 }))
      .slice(0, rows.length)
      .map((place, i) => [place, rows[i]])
      .sort(([a], [b]) => a - b)
      .map(([, row]) => row)
  const connectors = world.environment.connectors.map(({ name, tools }) => ({
    name,
    tools: Object.fromEntries(
      Object.entries(tools).map(([tool, serve]) => [
        tool,
        async (...call) => ({ rows: await shuffled((await serve(...call)).rows) }),
      ]),
    ),
  }))
  const context = testContext({ ...world.environment, connectors }, world.clock)
  expect(await diagnosed({ ...world, context })).toEqual(await diagnosed(world))
})
