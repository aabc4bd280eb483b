import { expect, type Page } from '@playwright/test'
import type { UserRole } from '@/lib/domain/actor'

export const PASSWORD = 'only for tests'

/** The shared installation has one person for each role, named after it. */
export const emailOf = (role: UserRole): string => `${role}@example.com`

export async function makeFirstAccount(page: Page, link: string): Promise<void> {
  await page.goto(link)
  await page.getByLabel('Name').fill('admin')
  await page.getByLabel('Email').fill(emailOf('admin'))
  await page.getByLabel('Password').fill(PASSWORD)
  await page.getByRole('button', { name: 'Create account' }).click()
  await page.waitForURL('**/incidents')
}

export async function addPerson(adminPage: Page, role: UserRole): Promise<void> {
  await adminPage.goto('/settings')
  const dialog = adminPage.getByRole('dialog')
  // The button does nothing until the page's scripts have loaded.
  await expect(async () => {
    await adminPage.getByRole('button', { name: 'Add a person' }).click()
    await expect(dialog).toBeVisible({ timeout: 2000 })
  }).toPass({ timeout: 30_000 })
  await dialog.getByLabel('Name').fill(role)
  await dialog.getByLabel('Email').fill(emailOf(role))
  await dialog.getByLabel('First password').fill(PASSWORD)
  await dialog.getByLabel('Role').selectOption(role)
  await dialog.getByRole('button', { name: 'Add person' }).click()
  await dialog.waitFor({ state: 'hidden' })
}

export async function signIn(page: Page, role: UserRole): Promise<void> {
  await page.goto('/sign-in')
  await page.getByLabel('Email').fill(emailOf(role))
  await page.getByLabel('Password').fill(PASSWORD)
  await page.getByRole('button', { name: 'Sign in' }).click()
  await page.waitForURL('**/incidents')
}
