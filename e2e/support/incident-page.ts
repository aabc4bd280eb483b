import { expect, type Locator, type Page } from '@playwright/test'
import type { TimelineEvent } from '@/lib/domain/views'

/** A demo takes under 20 s alone; this allows for a busy machine. */
const PLAY_OUT = { timeout: 60_000 }

export const region = (page: Page, name: string): Locator => page.getByRole('region', { name, exact: true })

export const timelineOf = (page: Page): Locator => page.getByRole('log', { name: 'Events' })

export async function expectStatus(page: Page, status: string): Promise<void> {
  await expect(page.getByRole('status', { name: 'Status' })).toHaveText(status, PLAY_OUT)
}

export async function expectStream(page: Page, state: 'Live' | 'Reconnecting'): Promise<void> {
  await expect(page.getByRole('status', { name: 'Stream' })).toHaveText(state, PLAY_OUT)
}

/** Presses a button until what it opens shows: it does nothing before the page's scripts have loaded. */
export async function openWith(button: Locator, opened: Locator): Promise<Locator> {
  await expect(async () => {
    if (!(await opened.isVisible())) await button.click({ timeout: 2000 })
    await expect(opened).toBeVisible({ timeout: 2000 })
  }).toPass(PLAY_OUT)
  return opened
}

export function openDialog(within: Page | Locator, button: string | RegExp): Promise<Locator> {
  const trigger = within.getByRole('button', { name: button, exact: true })
  return openWith(trigger, trigger.page().getByRole('dialog'))
}

/** Waits for an incident's page to be live, and gives the incident's id. */
export async function arriveAtIncident(page: Page): Promise<string> {
  await page.waitForURL(/\/incidents\/[\w-]+$/)
  await expectStream(page, 'Live')
  return page.url().split('/').at(-1)!
}

export async function runDemo(page: Page, name: string): Promise<string> {
  await page.goto('/incidents')
  const menu = await openWith(page.getByRole('button', { name: 'Choose a demo' }), page.getByRole('menu'))
  await menu.getByRole('menuitem', { name }).click()
  return arriveAtIncident(page)
}

/** Among the rows or tickets of a shared page, those of one incident. */
export function ofIncident(items: Locator, incidentId: string): Locator {
  return items.filter({ has: items.page().locator(`[href="/incidents/${incidentId}"]`) })
}

/** Each stored event is on the page once, in order. */
export async function expectWholeTimeline(page: Page, incidentId: string): Promise<void> {
  const response = await page.request.get(`/api/v1/incidents/${incidentId}/timeline`)
  const { items } = (await response.json()) as { items: TimelineEvent[] }
  const entries = timelineOf(page).getByRole('listitem')
  await expect(entries).toContainText(items.map(({ text }) => text))
  await expect(entries).toHaveCount(items.length)
}

export async function openTab(page: Page, name: string): Promise<void> {
  await page.getByRole('navigation', { name: 'Incident' }).getByRole('link', { name }).click()
}

export async function expectReportAndTrace(page: Page, inReport: string, agent: string): Promise<void> {
  await openTab(page, 'Report')
  await expect(page.getByRole('article', { name: 'Report' })).toContainText(inReport)
  await openTab(page, 'Trace')
  await expect(page.getByRole('treeitem', { name: `Agent ${agent}` }).first()).toBeVisible()
}
