import { test as base, type BrowserContext, type Page } from '@playwright/test'
import type { KeyRole, UserRole } from '@/lib/domain/actor'
import { createKey, temporaryProduct, type Product } from './product'
import { sessionFile, shared } from './shared'

export { expect } from '@playwright/test'

interface Fixtures {
  /** A page of the shared installation. The plain `page` is the admin's. */
  pageAs(role: UserRole | 'signed-out'): Promise<Page>
  /** A new API key of the shared installation. */
  makeKey(role: KeyRole): Promise<string>
  /** An installation for this test alone, not yet started. */
  product: Product
}

export const test = base.extend<Fixtures>({
  baseURL: ({}, provide) => provide(shared().url),
  storageState: ({}, provide) => provide(sessionFile('admin')),
  makeKey: ({}, provide) => provide((role) => createKey({ OPSPILOT_HOME: shared().home }, role)),

  async pageAs({ browser }, provide) {
    const contexts: BrowserContext[] = []
    await provide(async (role) => {
      const storageState = role === 'signed-out' ? { cookies: [], origins: [] } : sessionFile(role)
      const context = await browser.newContext({ storageState })
      contexts.push(context)
      return context.newPage()
    })
    await Promise.all(contexts.map((context) => context.close()))
  },

  async product({}, provide) {
    const product = await temporaryProduct()
    await provide(product)
    await product.remove()
  },
})
