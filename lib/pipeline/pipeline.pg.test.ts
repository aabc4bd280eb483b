import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import pino from 'pino'
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest'
import { configSchema } from '@/lib/domain/config'
import { startWorker } from '@/lib/runtime/worker'
import { markActionDone } from '@/lib/services/actions/mark-done'
import { ingestAlerts } from '@/lib/services/alerts/ingest'
import { listAlerts } from '@/lib/services/alerts/list'
import { decideApproval } from '@/lib/services/approvals/decide'
import { listEvidence } from '@/lib/services/evidence/list'
import { getIncident } from '@/lib/services/incidents/get'
import { getReport } from '@/lib/services/reports/get'
import { runScenario } from '@/lib/services/scenarios/run'
import { listTimeline } from '@/lib/services/timeline/list'
import { listSpans } from '@/lib/services/traces/list'
import { capture } from '@/test/captures'
import { asRole, testInstallation } from '@/test/installation'

vi.setConfig({ testTimeout: 120_000 })

const snapshot = mkdtempSync(path.join(tmpdir(), 'opspilot-snapshot-'))
const log = pino({ level: 'silent' })
let installation, admin, worker

beforeAll(async () => {
  const environments = { lab: { match: { site: 'lab' }, connectors: [{ type: 'snapshot', path: snapshot }] } }
  installation = await testInstallation({ config: configSchema.parse({ environments }) })
  admin = asRole(installation, 'admin')
  worker = await startWorker(installation, log)
})
afterAll(async () => {
  await worker.stop()
  await installation.close()
  rmSync(snapshot, { recursive: true })
})

const eventually = (check) => vi.waitUntil(check, { timeout: 90_000, interval: 100 })
const until = (id, holds) =>
  eventually(() => getIncident(admin, id).then((incident) => holds(incident) && incident))
const atRest = (id) => until(id, ({ status }) => status !== 'investigating' && status !== 'remediating')
const demo = async (name) => (await runScenario(admin, name)).incidentId
const approve = (action) => decideApproval(admin, action.approval.id, { decision: 'approve' })

async function incidentOf(name, body) {
  await ingestAlerts(admin, 'alertmanager', body)
  return atRest(await eventually(async () => (await listAlerts(admin, { name })).items[0].incidentId))
}

describe.concurrent('the loop', () => {
  it('fixes an exhausted pool with nobody involved, and keeps all that it saw', async () => {
    const incident = await atRest(await demo('db-pool-exhausted'))
    expect(incident).toMatchObject({
      status: 'recovered',
      diagnosis: { verdict: 'confirmed' },
      actions: [
        {
          type: 'rollback_config',
          risk: 'L1',
          status: 'succeeded',
          approval: null,
          rollbackPoint: { value: '8' },
        },
      ],
    })
    const stored = (await listEvidence(admin, incident.id)).map(({ id }) => id)
    const timeline = await listTimeline(admin, incident.id)
    const cited = [...timeline.flatMap((event) => event.evidenceIds), ...incident.actions[0].evidenceIds]
    expect(stored).toEqual(expect.arrayContaining(cited))
    const spans = await listSpans(admin, incident.id)
    const named = (kind) => new Set(spans.filter((span) => span.kind === kind).map(({ name }) => name)).size
    expect([named('workflow'), named('agent'), named('skill')]).toEqual([2, 4, 7])
  })

  it('waits for approval of an L2, and verifies an L3 once a person has done it', async () => {
    const { id, actions } = await atRest(await demo('slow-sql'))
    expect(actions.map(({ risk, status }) => [risk, status])).toEqual([
      ['L2', 'awaiting_approval'],
      ['L3', 'awaiting_approval'],
    ])
    await approve(actions[0])
    expect(await atRest(id)).toMatchObject({
      status: 'recovered',
      actions: [{ status: 'succeeded' }, { status: 'awaiting_approval' }],
    })
    await approve(actions[1])
    await markActionDone(admin, actions[1].id)
    expect((await until(id, (each) => each.actions[1].outcome)).actions[1].status).toBe('succeeded')
  })

  it('changes nothing on thin evidence', async () => {
    const { diagnosis, actions } = await atRest(await demo('thin-evidence'))
    expect(diagnosis.verdict).toBe('weak')
    expect(diagnosis.missingEvidence).not.toEqual([])
    expect(actions.map(({ status }) => status)).toEqual(['awaiting_approval'])
  })

  it('undoes a fix that makes things worse, and calls a person', async () => {
    const incident = await atRest(await demo('wrong-fix'))
    expect(incident).toMatchObject({ status: 'escalated', outcome: { result: 'worse', change: 'undone' } })
    expect(incident.actions[0].status).toBe('rolled_back')
    expect(incident.freezes).toHaveLength(1)
  })

  it('makes an incident of an alert with no connector, and says what to connect', async () => {
    const incident = await incidentOf('Single', capture('alertmanager-firing'))
    expect(incident).toMatchObject({
      status: 'escalated',
      demo: false,
      diagnosis: { verdict: 'insufficient' },
    })
    const [, recommendations] = (await getReport(admin, incident.id)).split('## Telemetry Recommendations')
    expect(recommendations).toMatch(/connect/i)
    expect(recommendations).toContain('fits no environment')
    expect(incident.diagnosis.missingEvidence[0].hypothesis).toContain('fits no environment')
  })

  it("diagnoses a real alert from its environment's snapshot, over the periods of that snapshot", async () => {
    const endS = Date.UTC(2023, 0, 30) / 1000
    const points = Array.from({ length: 100 }, (_, n) => [
      endS - 30 * (100 - n),
      n < 90 ? 0.2 + (n % 3) / 100 : 0.99,
    ])
    const window = { from: new Date((endS - 900) * 1000), to: new Date(endS * 1000) }
    writeFileSync(path.join(snapshot, 'incident.json'), JSON.stringify({ title: 'Slow', window }))
    writeFileSync(
      path.join(snapshot, 'metrics.jsonl'),
      JSON.stringify({ service: 'resizer', name: 'cpu', signal: 'cpu', unit: 'ratio', points }),
    )
    const incident = await incidentOf('Slow', { alerts: [{ labels: { alertname: 'Slow', site: 'lab' } }] })
    expect(incident).toMatchObject({ environment: 'lab', status: 'escalated' })
    expect(incident.diagnosis.candidates[0]).toMatchObject({ component: 'resizer', cause: 'cpu_saturation' })
    expect(await getReport(admin, incident.id)).toContain('from 2023-01-29 23:45 UTC to 2023-01-30 00:00 UTC')
  })
})

it('finishes a canary that another worker began, with each write made once', async () => {
  const { id, actions } = await atRest(await demo('slow-sql'))
  const { db } = installation
  await approve(actions[0])
  await eventually(
    async () => (await db.simulatedWorld.findUnique({ where: { incidentId: id } })).revision > 0,
  )
  await worker.stop()
  worker = await startWorker(installation, log)
  const { outcome } = await atRest(id)
  expect(outcome.result).toBe('recovered')
  expect(outcome.steps.map(({ percent }) => percent)).toEqual([10, 50, 100])
  expect((await db.simulatedWorld.findUnique({ where: { incidentId: id } })).revision).toBe(3)
  const timeline = JSON.stringify(await listTimeline(admin, id))
  expect(timeline.match(/Starting: /g)).toHaveLength(1)
  expect(timeline).toContain('Going on after an interruption')
})
