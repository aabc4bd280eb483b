import type { SpanNode } from './span-tree'
import type { Row } from './visible-rows'

export interface TreeMove {
  kind: 'select' | 'toggle'
  node: SpanNode
}

/** What a key does in the tree, as the WAI-ARIA tree pattern has it. Null when it does nothing. */
export function treeMove(rows: readonly Row[], selectedId: string | null, key: string): TreeMove | null {
  const index = rows.findIndex(({ node }) => node.id === selectedId)
  const row = rows[index]
  const select = (node: SpanNode | null | undefined): TreeMove | null =>
    node ? { kind: 'select', node } : null

  switch (key) {
    case 'ArrowDown':
    case 'j':
      return select(rows[index + 1]?.node)
    case 'ArrowUp':
    case 'k':
      return select(rows[Math.max(index - 1, 0)]?.node)
    case 'Home':
      return select(rows[0]?.node)
    case 'End':
      return select(rows.at(-1)?.node)
    case 'ArrowRight':
      return row?.expanded === false ? { kind: 'toggle', node: row.node } : select(row?.node.children[0])
    case 'ArrowLeft':
      if (row?.expanded) return { kind: 'toggle', node: row.node }
      return select(row?.depth ? row.node.parent : null)
    default:
      return null
  }
}
