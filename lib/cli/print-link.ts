import { linkUrl } from '@/lib/runtime/console-address'
import type { Settings } from '@/lib/runtime/settings'
import { setupToken } from '@/lib/services/accounts/setup-token'
import type { Installation } from '@/lib/services/context'

export async function printLink(settings: Settings, installation: Installation): Promise<void> {
  const token = await setupToken(installation)
  const url = linkUrl(settings)
  console.log(
    token
      ? `OpsPilot is ready. Make the first account at ${url}/setup?token=${token}`
      : `OpsPilot is ready at ${url}`,
  )
}
