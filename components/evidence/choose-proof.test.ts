import { expect, test } from 'vitest'
import type { Citation } from '@/lib/domain/diagnosis'
import type { Evidence } from '@/lib/domain/evidence'
import { chooseProof } from './choose-proof'

const cite = (id: string, source: Citation['source'], role: Citation['role']) => ({
  id,
  source,
  role,
  summary: '',
})

test('one piece of each source, never mere context, and only what has loaded', () => {
  const evidence = [
    cite('e1', 'metrics', 'context'),
    cite('e2', 'metrics', 'proof'),
    cite('e3', 'metrics', 'proof'),
    cite('e4', 'changes', 'timing'),
    cite('e5', 'logs', 'proof'),
  ]
  const loaded = ['e1', 'e2', 'e3', 'e4'].map((id) => ({ id }) as Evidence)
  expect(chooseProof({ evidence }, loaded)).toEqual([{ id: 'e2' }, { id: 'e4' }])
})
