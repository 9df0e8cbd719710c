// The lines of a row. Text cells share a line, and a control has its own, so each line break stands for one cell border.

import { CELL_LINE_BREAK, escapeBorders } from '../../page/cells';
import { collapseSpaces } from '../../text';
import { repeatedTextOf, slotsOf } from '../reader/tables';
import { lineageOf, rectOf } from '../tree';
import { nodeOf, type SnapshotNode } from './nodes';
import type { Scope } from './scope';

function isBlank({ kind, text }: SnapshotNode): boolean {
  return kind === 'text' && !/[^\s|]/.test(text);
}

function append(line: SnapshotNode, glue: string, next: SnapshotNode): void {
  line.text = `${line.text}${line.text.endsWith(' ') ? glue.trimStart() : glue}${next.text}`;
  line.preformatted ||= next.preformatted;
}

function joinTexts(nodes: SnapshotNode[], glueOf: (a: SnapshotNode, b: SnapshotNode) => string): SnapshotNode[] {
  const joined: SnapshotNode[] = [];
  for (const [at, node] of nodes.entries()) {
    const last = joined.at(-1);
    if (node.kind === 'text' && last?.kind === 'text' && last.depth === node.depth)
      append(last, glueOf(nodes[at - 1] as SnapshotNode, node), node);
    else joined.push(node);
  }
  return joined;
}

/** Puts boxes that stand side by side on one line. */
export function joinAbreast(nodes: SnapshotNode[]): SnapshotNode[] {
  return joinTexts(nodes, () => ' | ').filter((node) => !isBlank(node));
}

function glueInCell({ box: a, text }: SnapshotNode, { box: b, text: next }: SnapshotNode): string {
  const abreast = b.left >= a.right - 1 && b.top < a.bottom;
  return abreast && !(/\d$/.test(text) && /^\d/.test(next)) ? ' ' : CELL_LINE_BREAK;
}

function linesOfCell(nodes: SnapshotNode[]): SnapshotNode[] {
  const kept = nodes.filter((node) => nodes.length === 1 || !isBlank(node));
  for (const node of kept) if (node.kind === 'text') node.text = escapeBorders(node.text);
  return joinTexts(kept, glueInCell);
}

/**
 * Lays out the nodes that were found in a table's row, so that each stays under its column. Where counting borders
 * would go wrong, a line names its column.
 */
export function joinRow(row: Scope, nodes: SnapshotNode[]): SnapshotNode[] {
  const slots = slotsOf(row.element);
  // A row around another table only lays out the page.
  if (nodes.some(({ cell }) => cell)) return nodes;
  if (slots.length < 2) return row.display === 'flex' ? joinAbreast(nodes) : nodes;
  const cells = new Set(slots.map(({ cell }) => cell));
  const cellOf = ({ surface, element }: SnapshotNode): Element | undefined =>
    lineageOf(surface ?? element).find((box) => cells.has(box) || box === row.element);
  const byCell = Map.groupBy(nodes, cellOf);
  if (byCell.size === 1 && byCell.has(row.element)) return joinAbreast(nodes);
  const lines: SnapshotNode[] = [];
  let miscounted = false;
  let afterControl = false;
  for (const { cell, from, column } of slots) {
    const own = linesOfCell((!from && cell && byCell.get(cell)) || []);
    if (own.length === 0 && cell && !from && liesAside(cell, row)) {
      miscounted = true;
      continue;
    }
    const filler = from === 'above' && cell ? escapeBorders(repeatedTextOf(cell)) : '';
    const [first = { ...nodeOf('text', row), text: filler }, ...rest] = own;
    const last = lines.at(-1);
    if (first.kind === 'text' && last?.kind === 'text' && last.depth === 0 && !miscounted) append(last, ' | ', first);
    else {
      if (last && isBlank(last)) miscounted = Boolean(lines.pop());
      if (miscounted) first.column = column() || undefined;
      if (afterControl && first.kind === 'text') first.columnInName = column() || undefined;
      if (!isBlank(first)) miscounted = false;
      lines.push(Object.assign(first, { cell: 'starts' }));
    }
    for (const node of rest) lines.push(Object.assign(node, { cell: 'goes on' }));
    miscounted ||= rest.length > 0;
    afterControl = first.kind !== 'text' && column() !== '';
  }
  const outside = [...(byCell.get(row.element) ?? []), ...(byCell.get(undefined) ?? [])];
  for (const line of lines) if (!line.preformatted) line.text = collapseSpaces(line.text);
  return [...outside, ...lines].filter((node) => !isBlank(node));
}

/** Out of reach to one side, so it is unread and not empty. */
function liesAside(cell: Element, { flow }: Scope): boolean {
  const { left, right } = rectOf(cell);
  return right < flow.left || left > flow.right;
}
