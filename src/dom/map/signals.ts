import { labelsOf } from '../labels';
import { isDeclaredControl } from '../roles';
import { attributeOf, matches, ownChildrenOf, rectOf } from '../tree';
import { isRendered, isVisible } from '../visibility';
import type { Signal } from './pieces';

const HANDLERS = '[onclick],[onmousedown],[onmouseup],[onpointerdown],[ondblclick],[oncontextmenu],[draggable=true]';
// A label that works no field is here for its own sake, as in lists where a double click on it starts an edit.
const HINTS =
  'canvas,[tabindex]:not([tabindex^="-"],[role=tabpanel],[role=region],[role=dialog],pre),[aria-haspopup],[aria-expanded],[onmouseover],[onmouseenter],[ondrop],li [type=checkbox]+label';
const MARKED = `${HANDLERS},${HINTS}`;

export function invitesPointer(cursor: string): boolean {
  return cursor === 'pointer' || cursor === 'grab' || cursor === 'move' || cursor.endsWith('-resize');
}

export interface Clues {
  /** The cursor turns inviting at this element. */
  pointer: boolean;
  listens: boolean;
  /** Its parent listens on behalf of its items, or hovering it shows something. */
  suspected: boolean;
}

export function signalOf(element: Element, tag: string, { pointer, listens, suspected }: Clues): Signal | undefined {
  if (isDeclaredControl(element, tag)) return 'declared';
  if (tag === 'html' || tag === 'body' || tag === 'form') return undefined;
  if (element instanceof HTMLLabelElement && element.control) return undefined;
  const marked = matches(element, MARKED);
  if (listens || (marked && matches(element, HANDLERS))) return 'listener';
  if (pointer) return 'cursor';
  return marked || suspected ? 'hint' : undefined;
}

/** A clickable list stands for its items. */
export function delegatesToItems(element: Element, tag: string): boolean {
  if (/^(ul|ol|menu|table|tbody)$/.test(tag)) return true;
  const [first, second, third] = ownChildrenOf(element);
  const kind = first && attributeOf(first, 'class')?.split(' ')[0];
  return Boolean(kind) && [second, third].every((item) => item && attributeOf(item, 'class')?.split(' ')[0] === kind);
}

/** Pages hide these and draw their own, which still works the real one. */
export function isRestylable(element: Element): boolean {
  return matches(element, 'input:is([type=checkbox],[type=radio],[type=file],[type=range]),select');
}

/** The label that is all that shows of a hidden checkbox, radio button or file input. */
export function faceOf(input: Element): Element | undefined {
  if (!matches(input, 'input:is([type=checkbox],[type=radio],[type=file])')) return undefined;
  const { width, height } = rectOf(input);
  if (width > 4 && height > 4 && isVisible(input) && getComputedStyle(input).clip === 'auto') return undefined;
  return labelsOf(input).find((label) => isRendered(label) && rectOf(label).width > 1);
}
