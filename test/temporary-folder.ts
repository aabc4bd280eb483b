import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { onTestFinished } from 'vitest'

/** Private to its owner, like a home folder, and deleted when the test ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(path.join(tmpdir(), 'opspilot-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return folder
}
