import { execFileSync } from 'node:child_process'
import { createRequire } from 'node:module'

// Prisma would download its schema engine, which generating never runs. Naming any file spares that.
execFileSync(
  process.execPath,
  [createRequire(import.meta.url).resolve('prisma/build/index.js'), 'generate', '--no-hints'],
  {
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
    stdio: ['ignore', 'ignore', 'inherit'],
  },
)
