import { expect, it } from 'vitest'
import { createTracer } from './tracer'

function recording() {
  const spans = []
  return { spans, ...createTracer((span) => spans.push(span)) }
}

it('nests spans that run side by side, and keeps tracers apart', async () => {
  const [one, other] = [recording(), recording()]
  const leaf = (tracer, name) => tracer.span({ kind: 'tool', name, input: null }, async () => name)
  await one.span({ kind: 'agent', name: 'root', input: null }, () =>
    Promise.all([leaf(one, 'a'), leaf(one, 'b'), leaf(other, 'c')]),
  )
  const root = one.spans.at(-1)
  expect(one.spans.map(({ parentId }) => parentId)).toEqual([root.id, root.id, null])
  expect(other.spans).toMatchObject([{ parentId: null, output: '"c"' }])
})

it('records a failure, masked, and throws it on', async () => {
  const { span, spans } = recording()
  const failing = span({ kind: 'skill', name: 'x', input: {} }, () =>
    Promise.reject(new Error('token=hunter2')),
  )
  await expect(failing).rejects.toThrow('token=hunter2')
  expect(spans).toMatchObject([{ error: 'token=[masked]', output: 'null' }])
})

it('shortens long lists and texts, without baring a secret at the cut', async () => {
  const { span, spans } = recording()
  const input = { list: Array(1000).fill(1), text: `${'x'.repeat(1975)} redis://app:hunter2hunter2@cache` }
  await span({ kind: 'skill', name: 'x', input }, async () => null)
  expect(JSON.parse(spans[0].input).list.at(-1)).toBe('… and 975 more')
  expect(spans[0].input).not.toContain('hunter')
})
