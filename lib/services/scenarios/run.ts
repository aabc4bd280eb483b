import { listed } from '@/lib/domain/format'
import { Refusal } from '@/lib/domain/refusal'
import { audit } from '../audit'
import { authorise, type ServiceContext } from '../context'
import type { Prisma } from '../generated/client'
import { openIncident } from '../incidents/open'
import { byActor } from '../timeline/append'

export async function runScenario(context: ServiceContext, name: string): Promise<{ incidentId: string }> {
  authorise(context, 'respond')
  const scenario = context.scenarios.find((each) => each.name === name)
  if (!scenario) {
    const names = listed(context.scenarios.map((each) => each.name))
    throw new Refusal('not_found', `There is no scenario "${name}". There are ${names}`)
  }
  const { world, symptoms } = scenario.start(Date.now())
  return context.db.$transaction(async (tx) => {
    const incidentId = await openIncident(
      tx,
      symptoms,
      { scenario: name, world: { create: { state: world as Prisma.InputJsonValue } } },
      { by: byActor(context.actor), text: 'Started a demo incident, in a simulated world of its own.' },
    )
    await audit(tx, context.actor, { verb: 'scenario.run', subject: incidentId, detail: { name } })
    return { incidentId }
  })
}
