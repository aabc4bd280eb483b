import { randomUUID } from 'node:crypto'
import { expect, test } from './support/fixtures'
import {
  arriveAtIncident,
  expectStatus,
  expectStream,
  expectWholeTimeline,
  ofIncident,
  openDialog,
  openTab,
  region,
  runDemo,
  timelineOf,
} from './support/incident-page'

/** A word that no other test's incident holds. */
const uniqueWord = () => `shop${randomUUID().slice(0, 8)}`

test('a complaint becomes an incident that says what to connect, and the list finds it', async ({ page }) => {
  const service = uniqueWord()
  const text = `The <em>basket</em> of ${service} empties itself`
  await page.goto('/incidents')
  const dialog = await openDialog(page, 'Report a complaint')
  const submit = dialog.getByRole('button', { name: 'Start investigating' })

  await dialog.getByLabel('What is wrong?').fill('   ')
  await submit.click()
  await expect(dialog.getByRole('alert')).toContainText('say what is wrong')

  await dialog.getByLabel('What is wrong?').fill(text)
  await dialog.getByLabel('Service').fill(service)
  await submit.click()
  const id = await arriveAtIncident(page)
  await expectStatus(page, 'Needs a person')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(text)
  await expect(page).toHaveTitle(/^INC-\d+: The <em>basket/)
  await expect(region(page, 'Why')).toContainText('The cause is not known')
  await expect(region(page, 'What to collect')).toContainText(/connect/i)
  await expect(page.getByText('Demo', { exact: true })).toBeHidden()

  await test.step('filters live in the address', async () => {
    const rows = page.getByRole('list', { name: 'Incidents' }).getByRole('listitem')
    await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Incidents' }).click()
    await page.getByRole('searchbox').fill(service)
    await expect(page).toHaveURL(`/incidents?q=${service}`)
    await expect(rows).toHaveCount(1)
    await expect(ofIncident(rows, id)).toContainText('Needs a person')

    await page.getByRole('combobox', { name: 'Status' }).selectOption('Closed')
    await expect(page.getByRole('heading', { name: 'No incidents match' })).toBeVisible()
    await page.getByRole('link', { name: 'Clear filters' }).click()
    await expect(page.getByRole('searchbox')).toHaveValue('')
  })

  await test.step('a bad address is explained', async () => {
    await page.goto('/incidents?severity=dire')
    await expect(page.getByRole('main')).toContainText(/could not be loaded.*severity/)
    await page.goto('/incidents/no-such-incident')
    await expect(page.getByRole('heading', { name: 'There is nothing at this address' })).toBeVisible()
  })
})

test('a new incident never moves the row under the pointer', async ({ page, request, makeKey }) => {
  const word = uniqueWord()
  const headers = { authorization: `Bearer ${await makeKey('ingest')}` }
  const complain = (which: string) =>
    request.post('/api/v1/complaints', { headers, data: { text: `${word} ${which}`, service: uniqueWord() } })
  const rows = page.getByRole('list', { name: 'Incidents' }).getByRole('listitem')

  await complain('first')
  await page.goto(`/incidents?q=${word}`)
  await rows.hover()
  await complain('second')
  await expect(page.getByRole('button', { name: 'Show 1 new' })).toBeVisible()
  await expect(rows).toHaveText([/first/])

  await page.getByRole('heading', { name: 'Incidents' }).hover()
  await expect(rows).toHaveText([/second/, /first/])
})

test('an alert is listed, and links to its incident', async ({ page, request, makeKey }) => {
  const alertname = uniqueWord()
  const headers = { authorization: `Bearer ${await makeKey('ingest')}` }
  await request.post('/api/v2/alerts', {
    headers,
    data: [{ labels: { alertname, service: uniqueWord(), severity: 'critical' } }],
  })

  await page.goto(`/alerts?name=${alertname}&status=firing`)
  await expect(page.getByRole('list', { name: 'Alerts' }).getByRole('listitem')).toHaveText([
    /Critical.*Firing/,
  ])
  await page.getByRole('link', { name: `Incident of ${alertname}` }).click()
  await expect(region(page, 'What was reported')).toContainText(alertname)
})

test('the timeline resumes after a dropped connection, with nothing lost or doubled', async ({
  page,
  pageAs,
}) => {
  const id = await runDemo(page, 'slow-sql')
  await expectStatus(page, 'Awaiting approval')
  const colleague = await pageAs('responder')
  await colleague.goto(`/incidents/${id}`)
  const warning = page.getByText('This page may be out of date')

  await test.step('the network goes, and the incident goes on', async () => {
    await page.context().setOffline(true)
    await expectStream(page, 'Reconnecting')
    await expect(warning).toBeVisible()
    const dialog = await openDialog(colleague, /^Approve: Set cache/)
    await dialog.getByRole('button', { name: 'Approve and change' }).click()
    await expectStatus(colleague, 'Recovered')
    await expect(timelineOf(page)).not.toContainText('responder')
  })

  await test.step('it comes back behind a proxy that answers 502, on which EventSource gives up', async () => {
    await page.route('**/events?*', (route) => route.fulfill({ status: 502 }), { times: 2 })
    const refused = page.waitForResponse((response) => response.status() === 502)
    await page.context().setOffline(false)
    await refused
    await expectStream(page, 'Live')
  })

  await expectStatus(page, 'Recovered')
  await expectWholeTimeline(page, id)
  await expect(warning).toBeHidden()
})

test('a viewer on a phone sees everything, and no controls', async ({ page, pageAs }) => {
  const id = await runDemo(page, 'slow-sql')
  await expectStatus(page, 'Awaiting approval')
  const viewer = await pageAs('viewer')
  await viewer.setViewportSize({ width: 360, height: 740 })
  const controls = {
    name: /^(Run a demo|Choose a demo|Report a complaint|Approve|Reject|Resolve|Mark as done)/,
  }
  const expectReadOnlyAndFitting = async () => {
    await expect(viewer.getByRole('button', controls)).toHaveCount(0)
    expect(await viewer.evaluate(() => document.documentElement.scrollWidth)).toBe(360)
  }
  await expect(page.getByRole('button', controls)).toHaveCount(5)

  await viewer.goto('/approvals')
  await expect(ofIncident(viewer.getByRole('article'), id).first()).toContainText(
    'A responder or an admin can act on this',
  )
  await expect(viewer.getByRole('link', { name: 'Settings' })).toBeHidden()
  await expectReadOnlyAndFitting()

  await viewer.goto('/incidents')
  const row = ofIncident(viewer.getByRole('listitem'), id)
  await expect(row).toContainText(/Demo.*Critical.*Awaiting approval/)
  await expect(row).not.toContainText('Waiting for you')
  await expectReadOnlyAndFitting()

  await row.getByRole('link').click()
  await expect(region(viewer, 'Main evidence').getByRole('application')).toBeVisible()
  await expectReadOnlyAndFitting()

  await openTab(viewer, 'Evidence')
  await expect(region(viewer, 'For the likeliest cause')).toBeVisible()
  await expectReadOnlyAndFitting()

  await page.goto('/incidents')
  await expect(ofIncident(page.getByRole('listitem'), id)).toContainText('Waiting for you')
})
