import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import path from 'node:path'
import { chromium } from '@playwright/test'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']

export function findBrowser(): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter)
  const onPath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)))
  return process.env.OPSPILOT_TEST_BROWSER || [chromium.executablePath(), ...onPath].find(existsSync)
}

function installCommands(): string[] {
  const debian = 'apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium'
  const playwright = 'npx playwright install --no-shell chromium'
  return process.getuid?.() === 0 && existsSync('/etc/debian_version') ? [debian, playwright] : [playwright]
}

export function findOrInstallBrowser(): string {
  for (const command of installCommands()) {
    if (findBrowser()) break
    console.error(`The tests need a browser. Running: ${command}`)
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
    spawnSync(command, { shell: true, stdio: 'inherit', env })
  }
  const browser = findBrowser()
  if (browser) return browser
  throw new Error('No browser was found. Install Chromium, or set OPSPILOT_TEST_BROWSER to its path.')
}
