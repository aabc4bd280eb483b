import { setTimeout } from 'node:timers/promises'
import type { Clock } from '@/lib/domain/time'

export const systemClock: Clock = { nowMs: () => Date.now(), sleep: (ms) => setTimeout(ms) }
