import { chromium } from '@playwright/test'
import { findOrInstallBrowser } from './browser'
import { addPerson, makeFirstAccount, signIn } from './people'
import { temporaryProduct } from './product'
import { sessionFile, share } from './shared'

async function saveSessions(executablePath: string, link: string): Promise<void> {
  const browser = await chromium.launch({ executablePath })
  const baseURL = new URL(link).origin
  try {
    const admin = await browser.newPage({ baseURL })
    await makeFirstAccount(admin, link)
    await admin.context().storageState({ path: sessionFile('admin') })
    for (const role of ['responder', 'viewer'] as const) {
      await addPerson(admin, role)
      const page = await browser.newPage({ baseURL })
      await signIn(page, role)
      await page.context().storageState({ path: sessionFile(role) })
    }
  } finally {
    await browser.close()
  }
}

export default async function globalSetup(): Promise<() => Promise<void>> {
  const browserPath = findOrInstallBrowser()
  const product = await temporaryProduct()
  share(product)
  const server = await product.start()
  const tearDown = async (): Promise<void> => {
    const { stderr } = await server.stop()
    if (stderr) console.error(`OpsPilot logged:\n${stderr}`)
    await product.remove()
  }
  try {
    await saveSessions(browserPath, server.link)
  } catch (error) {
    await tearDown()
    throw error
  }
  return tearDown
}
