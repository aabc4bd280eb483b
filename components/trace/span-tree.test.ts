import { describe, expect, it } from 'vitest'
import { traceSpan as span } from '@/test/trace-span'
import { buildSpanTree } from './span-tree'
import { treeMove } from './tree-move'
import { visibleRows } from './visible-rows'

const { roots, byId } = buildSpanTree([
  span('logs', 'analyst', 30, 5, 'timed out'),
  span('remediate', null, 900),
  span('analyst', 'investigate', 20, 20),
  span('intake', 'investigate', 1),
  span('investigate', null, 0, 50),
])
const outline = (rows) => rows.map(({ node, depth }) => `${'-'.repeat(depth)}${node.id}`)
const everyRow = visibleRows(roots, () => true)
const analystCollapsed = visibleRows(roots, ({ id }) => id !== 'analyst')

describe('the span tree', () => {
  it('nests spans by start, in whatever order they were stored', () => {
    expect(outline(everyRow)).toEqual(['investigate', '-intake', '-analyst', '--logs', 'remediate'])
  })

  it('hides what is below a collapsed span, which still knows of the errors there', () => {
    expect(outline(analystCollapsed)).toEqual(['investigate', '-intake', '-analyst', 'remediate'])
    expect(['investigate', 'analyst', 'intake'].map((id) => byId.get(id).errorsBelow)).toEqual([1, 1, 0])
  })

  it('gathers spans whose parent is not stored yet under a stand-in that covers them', () => {
    const tree = buildSpanTree([span('b', 'running', 20, 5), span('a', 'running', 10, 30)])
    expect(outline(visibleRows(tree.roots, () => true))).toEqual(['running', '-a', '-b'])
    expect(tree.roots[0]).toMatchObject({ span: null, startMs: 10, endMs: 40 })
  })

  it('holds 200,000 siblings', () => {
    const calls = Array.from({ length: 200_000 }, (_, index) => span(`call${index}`, 'root', index))
    expect(visibleRows(buildSpanTree([span('root', null), ...calls]).roots, () => true)).toHaveLength(200_001)
  })
})

describe('keys in the tree', () => {
  const press = (rows, selectedId, key) => {
    const move = treeMove(rows, selectedId, key)
    return move && `${move.kind} ${move.node.id}`
  }

  it.each([
    [null, 'ArrowDown', 'select investigate'],
    [null, 'ArrowUp', 'select investigate'],
    ['logs', 'ArrowDown', 'select remediate'],
    ['remediate', 'ArrowDown', null],
    ['remediate', 'k', 'select logs'],
    ['logs', 'Home', 'select investigate'],
    ['logs', 'End', 'select remediate'],
    ['analyst', 'ArrowRight', 'select logs'],
    ['analyst', 'ArrowLeft', 'toggle analyst'],
    ['logs', 'ArrowLeft', 'select analyst'],
    ['logs', 'ArrowRight', null],
    ['logs', 'x', null],
  ])('from %s, %s gives %s', (selectedId, key, expected) => {
    expect(press(everyRow, selectedId, key)).toBe(expected)
  })

  it('opens a collapsed span before entering it, and steps over its children', () => {
    expect(press(analystCollapsed, 'analyst', 'ArrowRight')).toBe('toggle analyst')
    expect(press(analystCollapsed, 'analyst', 'ArrowDown')).toBe('select remediate')
  })

  it('does not leave the subtree that is zoomed into', () => {
    expect(
      press(
        visibleRows([byId.get('analyst')], () => false),
        'analyst',
        'ArrowLeft',
      ),
    ).toBeNull()
  })
})
