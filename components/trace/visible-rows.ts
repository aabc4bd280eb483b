import type { SpanNode } from './span-tree'

export interface Row {
  node: SpanNode
  depth: number
  /** Undefined for a leaf. */
  expanded: boolean | undefined
  /** Its place among its siblings, from 1, and how many they are. */
  position: number
  siblings: number
}

export function visibleRows(roots: readonly SpanNode[], isExpanded: (node: SpanNode) => boolean): Row[] {
  const rows: Row[] = []
  const addLevel = (nodes: readonly SpanNode[], depth: number): void => {
    nodes.forEach((node, index) => {
      const expanded = node.children.length > 0 ? isExpanded(node) : undefined
      rows.push({ node, depth, expanded, position: index + 1, siblings: nodes.length })
      if (expanded) addLevel(node.children, depth + 1)
    })
  }
  addLevel(roots, 0)
  return rows
}
