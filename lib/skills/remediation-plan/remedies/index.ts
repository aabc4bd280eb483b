import { createIndex } from './create-index'
import { enableReadCache } from './enable-read-cache'
import type { Remedy } from './remedy'
import { rollbackConfig } from './rollback-config'
import { rollbackRelease } from './rollback-release'
import { scale } from './scale'

/** The mildest first. */
export const remedies: readonly Remedy[] = [
  rollbackConfig,
  rollbackRelease,
  scale,
  enableReadCache,
  createIndex,
]
