import { contains, parentOf, rootOf } from '../tree';
import type { Boundary } from './rich-text';

function elementAround(node: Node): Element | null {
  return node instanceof Element ? node : parentOf(node);
}

/** Selects, and brings the selection into view, where a toolbar may appear for it. */
export function selectInDocument(start: Boundary, end: Boundary): void {
  getSelection()?.setBaseAndExtent(...start, ...end);
  elementAround(start[0])?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
}

/** The selection, if all of it lies inside the element. */
export function selectedRangeIn(element: Element): Range | undefined {
  // Only a shadow root itself tells what is selected in it.
  const selection = (rootOf(element) as Document).getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  return range && contains(element, elementAround(range.commonAncestorContainer)) ? range : undefined;
}
