import { readFile } from 'node:fs/promises'
import { expect, test } from './support/fixtures'

const SECTIONS = [
  'Incident Summary',
  'Root Cause',
  'Evidence Chain',
  'Remediation Plan',
  'Execution And Verification',
  'Telemetry Recommendations',
]

test('a viewer follows the report of a running incident, then looks into its trace', async ({
  request,
  makeKey,
  pageAs,
}) => {
  const page = await pageAs('viewer')
  const headers = { authorization: `Bearer ${await makeKey('responder')}` }
  const run = await request.post('/api/v1/scenarios/db-pool-exhausted/runs', { headers })
  const { incidentId } = await run.json()
  const report = page.getByRole('article', { name: 'Report' })

  await test.step('the report keeps up with the incident', async () => {
    await page.goto(`/incidents/${incidentId}/report`)
    await expect(report.getByRole('heading', { level: 2 })).toHaveText(SECTIONS)
    await expect(report).toContainText('Time to recover', { timeout: 60_000 })
    await expect(report).toContainText('Confirmed cause: Connection pool exhausted in order-service')
    await expect(report).toContainText('This incident ran in a simulated world')
  })

  await test.step('an id opens its evidence', async () => {
    const citation = report.getByRole('link', { name: /^Evidence e\d+$/ }).first()
    const id = await citation.innerText()
    await citation.click()
    await expect(page).toHaveURL(new RegExp(`/report\\?evidence=${id}$`))
    await expect(page.getByRole('dialog')).toContainText('order-service')
    await page.keyboard.press('Escape')
    await expect(page.getByRole('dialog')).toBeHidden()
  })

  await test.step('it downloads and copies as the same Markdown', async () => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'Download' }).click(),
    ])
    expect(download.suggestedFilename()).toMatch(/^INC-\d+\.md$/)
    const markdown = await readFile(await download.path(), 'utf8')
    expect(markdown.match(/(?<=^## ).*/gm)).toEqual(SECTIONS)

    await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
    await page.getByRole('button', { name: 'Copy as Markdown' }).click()
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(markdown)
  })

  await test.step('the trace is walked with the keys, and its address is shareable', async () => {
    await page.getByRole('link', { name: 'Trace', exact: true }).click()
    const span = (name: string) => page.getByRole('treeitem', { name }).first()
    const details = page.getByRole('complementary', { name: 'Span details' })

    await span('Agent alert-intake').click()
    await page.keyboard.press('ArrowLeft')
    await expect(span('Agent alert-intake')).toHaveAttribute('aria-expanded', 'false')
    await page.keyboard.press('ArrowDown')
    await expect(details.getByRole('heading')).toHaveText('rca-analyst')
    await expect(details.getByRole('figure', { name: 'Output' })).toContainText(
      '"cause": "db_pool_exhausted"',
    )

    await page.keyboard.press('Enter')
    await expect(page).toHaveURL(/span=(\w+)&zoom=\1$/)
    await page.reload()
    await expect(page.getByRole('treeitem').first()).toContainText('rca-analyst')
    await expect(details.getByRole('heading')).toHaveText('rca-analyst')
  })

  await test.step('the list of reports has it', async () => {
    await page.goto('/reports')
    const row = page
      .getByRole('listitem')
      .filter({ has: page.locator(`[href="/incidents/${incidentId}/report"]`) })
    await expect(row).toContainText(/Demo.*Connection pool exhausted.*Confirmed.*Recovered.*\d s/)
  })
})
