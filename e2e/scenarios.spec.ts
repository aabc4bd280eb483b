import { expect, test } from './support/fixtures'
import {
  arriveAtIncident,
  expectReportAndTrace,
  expectStatus,
  expectWholeTimeline,
  ofIncident,
  openDialog,
  openTab,
  region,
  runDemo,
  timelineOf,
} from './support/incident-page'

test('db-pool-exhausted: one press, and the agents find the cause, fix it and prove recovery', async ({
  page,
}) => {
  const errors: Error[] = []
  page.on('pageerror', (error) => errors.push(error))
  await page.goto('/')
  await page.getByRole('button', { name: 'Run a demo incident', exact: true }).click()
  const id = await arriveAtIncident(page)

  await test.step('it recovers with nobody involved', async () => {
    await expectStatus(page, 'Recovered')
    await expect(page.getByText('Demo', { exact: true })).toBeVisible()
    await expect(region(page, 'Why')).toContainText('Connection pool exhausted in order-service')
    await expect(region(page, 'Why')).toContainText('Confirmed')
    await expect(page.getByRole('list', { name: 'Agents' }).getByRole('listitem')).toContainText([
      'services affected',
      'Cause confirmed',
      'planned',
      'Recovery measured',
    ])
    await expect(page.getByRole('list', { name: 'Affected services' })).toContainText('payment-service')
    await expect(region(page, 'Ruled out')).toContainText('payment-service')
    await expectWholeTimeline(page, id)
    const unseenPx = () =>
      timelineOf(page).evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight)
    await expect.poll(unseenPx, 'the timeline has followed to its end').toBeLessThan(48)

    const action = page.getByRole('article', { name: 'Roll back db.pool.maxSize' })
    await expect(action).toContainText(/L1.*Succeeded.*from 8\s+to 50.*Rollback point\s*8 stored/)
    await expect(action.getByRole('table', { name: 'Verification' })).toContainText('Met')
    await expect(action.getByRole('figure')).toContainText(/Limit.*Fix/)
    await expect(action).not.toContainText('Decision')
  })

  await test.step('the proof is on the page, and a claim opens its evidence', async () => {
    const proof = region(page, 'Main evidence')
    await expect(proof.getByRole('application')).toContainText(/Change.*Onset/)
    await expect(proof.getByRole('figure', { name: 'Log pattern' }).first()).toContainText(
      'Connection is not available',
    )
    await expect(proof.getByRole('deletion')).toHaveText('- db.pool.maxSize: 50')
    await expect(proof.getByRole('insertion')).toHaveText('+ db.pool.maxSize: 8')

    const citation = region(page, 'Why').getByRole('link').first()
    const evidenceId = await citation.innerText()
    const sheet = page.getByRole('dialog', { name: `Evidence ${evidenceId}` })
    await citation.click()
    await expect(sheet.getByRole('figure', { name: 'Query that reproduces it' })).toContainText('"tool"')
    await page.keyboard.press('Escape')
    await expect(citation).toBeFocused()

    await page.goto(`/incidents/${id}?evidence=${evidenceId}`)
    await sheet.getByRole('button', { name: 'Close' }).click()
    await openTab(page, 'Evidence')
    await expect(region(page, 'Measured after a fix').getByRole('article').first()).toBeVisible()
  })

  await expectReportAndTrace(page, 'db.pool.maxSize', 'recovery-verifier')
  expect(errors).toEqual([])
})

test('slow-sql: the cache is approved by canary steps, and the index waits for a person', async ({
  page,
}) => {
  const id = await runDemo(page, 'slow-sql')
  await expectStatus(page, 'Awaiting approval')
  await expect(region(page, 'Main evidence').getByRole('figure', { name: 'Query plan' })).toContainText(
    'Seq Scan',
  )

  const tickets = ofIncident(page.getByRole('article'), id)
  const cache = tickets.filter({ hasText: 'Set cache.reads.enabled' })
  const index = tickets.filter({ hasText: 'Create an index' })

  await test.step('two tickets wait in the inbox', async () => {
    await page.getByRole('link', { name: /^Approvals \d+ waiting/ }).click()
    await expect(tickets).toHaveCount(2)
    await expect(cache).toContainText(
      /L2.*from false\s+to true.*10%, then 50%, then 100%.*Success criteria.*Expires/,
    )
    await expect(index).toContainText(/L3.*CREATE INDEX.*DROP INDEX.*OpsPilot never runs it/)
  })

  await test.step('the cache brings recovery, and the index stays open', async () => {
    const dialog = await openDialog(cache, /^Approve: Set cache.reads.enabled/)
    await dialog.getByRole('button', { name: 'Approve and change review-service' }).click()
    await expect(cache).toContainText('Approved by admin')
    await cache.getByRole('link', { name: /^INC-/ }).click()
    await expectStatus(page, 'Recovered')
    await expect(page.getByRole('article', { name: 'Set cache.reads.enabled' })).toContainText(
      /Succeeded.*10% of traffic at.*50% of traffic at.*100% of traffic at/,
    )
    await expect(region(page, 'What happens next').getByRole('link')).toContainText('Create an index')
  })

  await test.step('approved, the index is still open until it is marked as done', async () => {
    await page.goto('/approvals')
    const approval = await openDialog(index, /^Approve: Create an index/)
    await approval.getByRole('button', { name: 'Approve for a person to do' }).click()
    await expect(index).toContainText('For a person to do')
    await page.reload()
    const done = await openDialog(index, 'Mark as done')
    await done.getByRole('button', { name: 'It is done: verify it' }).click()
    await expect(index).toContainText('Succeeded', { timeout: 60_000 })
    await expect(index).not.toContainText('Rollback point')
    await page.reload()
    await expect(page.getByRole('heading', { name: 'Approvals' })).toBeVisible()
    await expect(tickets).toHaveCount(0)
  })

  await page.goto(`/incidents/${id}`)
  await expectReportAndTrace(page, 'CREATE INDEX', 'recovery-verifier')
})

test('thin-evidence: a weak verdict runs nothing, and its ticket is rejected with a reason', async ({
  page,
  pageAs,
}) => {
  const id = await runDemo(page, 'thin-evidence')
  await expectStatus(page, 'Awaiting approval')
  await expect(region(page, 'Why')).toContainText('Weak evidence')
  await expect(region(page, 'What to collect').getByRole('listitem').first()).toBeVisible()
  const ticket = page.getByRole('article', { name: 'Scale ranking-service' })
  await expect(ticket).toContainText('All at once')

  const colleague = await pageAs('responder')
  await colleague.goto(`/incidents/${id}`)
  const tooLate = await openDialog(colleague, /^Approve: Scale/)
  const reason = `One source is <b>not</b> enough for ${id}`

  await test.step('rejecting takes a reason', async () => {
    const dialog = await openDialog(ticket, 'Reject')
    const confirm = dialog.getByRole('button', { name: 'Reject this action' })
    await expect(confirm).toBeDisabled()
    await dialog.getByLabel('Reason').fill(reason)
    await confirm.click()
    await expectStatus(page, 'Needs a person')
    await expect(ticket).toContainText('Rejected by admin')
    await expect(ticket).not.toContainText('Rollback point')
    await expect(timelineOf(page)).toContainText(reason)
  })

  await test.step('whoever decides second is told why it failed', async () => {
    await tooLate.getByRole('button', { name: 'Approve and change ranking-service' }).click()
    await expect(tooLate.getByRole('alert')).toContainText(/rejected/)
  })

  await test.step('it is kept among the decided', async () => {
    await colleague.goto('/approvals')
    await colleague.getByRole('link', { name: 'Decided' }).click()
    await colleague.getByRole('listitem').filter({ hasText: reason }).getByRole('link').click()
    await expect(colleague.getByRole('article', { name: 'Scale ranking-service' })).toContainText(reason)
    await expect(region(colleague, 'Main evidence').getByRole('application')).toBeVisible()
  })

  await expectReportAndTrace(page, reason, 'remediation-planner')
})

test('wrong-fix: the fix makes things worse, is undone, and a person takes over', async ({ page }) => {
  await runDemo(page, 'wrong-fix')
  await expectStatus(page, 'Needs a person')
  await expect(region(page, 'What happens next')).toContainText('A person has to take over')
  const action = page.getByRole('article', { name: 'Roll back invoice-service' })
  await expect(action).toContainText(/Undone.*It made things worse.*The change was undone/)
  await expect(action.getByRole('cell', { name: 'Worse' }).first()).toBeVisible()

  await test.step('the person lifts the freeze', async () => {
    const freeze = page.getByText('Automation on invoice-service is frozen')
    await expect(freeze).toBeVisible()
    const dialog = await openDialog(page, 'Lift the freeze')
    await dialog.getByRole('button', { name: 'Lift the freeze on invoice-service' }).click()
    await expect(freeze).toBeHidden()
  })

  await test.step('and resolves it by hand', async () => {
    const dialog = await openDialog(page, 'Resolve')
    await dialog.getByLabel('Reason').fill('Fixed forward in 2.15.1')
    await dialog.getByRole('button', { name: /^Resolve INC-/ }).click()
    await expectStatus(page, 'Resolved')
    await expect(timelineOf(page).getByRole('listitem').last()).toContainText(
      /admin.*Fixed forward in 2.15.1/,
    )
  })

  await expectReportAndTrace(page, 'undone', 'recovery-verifier')
})
