import type { Box, ControlLine } from '../../page/snapshot';

/** The longest name in a map. A control's longer content goes on lines of its own. */
export const SHOWN_NAME_LIMIT = 160;

/** Why an element counts as a control, strongest first. */
export type Signal = 'declared' | 'listener' | 'cursor' | 'hint';

/** One future line of the map, still tied to the page. */
export interface SnapshotNode {
  kind: 'text' | 'control' | 'region' | 'frame' | 'dialog' | 'note';
  /** For text, the element that it starts in. */
  element: Element;
  /** For a control, its visible content. */
  text: string;
  /** What ancestors leave of its box. */
  box: Box;
  depth: number;
  floating: boolean;
  signal?: Signal;
  /** Where a pointer should go, if not to the element. */
  surface?: Element;
  covered?: boolean;
  /** For a control, what the row, cell or widget around it says. */
  states?: ControlLine['states'];
  preformatted?: boolean;
  /** In a table's row: whether the line starts a cell, and the name of its column if counting would not tell. */
  cell?: 'starts' | 'goes on';
  column?: string;
  /** Its column's name, for when it becomes a part of the row's name and the controls before it do not. */
  columnInName?: string;
  /** The other lines of its row say what it belongs to. */
  inRow?: boolean;
  /** For a field in a search result, the parts of its value to show. */
  valueExcerpt?: string;
  /** The lines of that value in which the matches stand, counted from 1. */
  matchLines?: number[];
}

/** A positioned box, which may lie over other things. */
export interface Layer {
  element: Element;
  box: Box;
}

export function nodeOf(
  kind: SnapshotNode['kind'],
  { element, box, floating }: Pick<SnapshotNode, 'element' | 'box' | 'floating'>,
): SnapshotNode {
  return { kind, element, text: '', box, depth: 0, floating };
}

export function indent(nodes: SnapshotNode[]): SnapshotNode[] {
  for (const node of nodes) node.depth++;
  return nodes;
}
