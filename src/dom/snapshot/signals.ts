import { areaOf } from '../geometry';
import { labelsOf } from '../labels';
import { isDeclaredControl } from '../roles';
import { duplicatesOf, ROWS } from '../rows';
import { attributeOf, elementAt, matches, ownChildrenOf, parentOf, rectOf, tagOf } from '../tree';
import { isRendered, isVisible } from '../visibility';
import type { Signal } from './nodes';

const HANDLERS = '[onclick],[onmousedown],[onmouseup],[onpointerdown],[ondblclick],[oncontextmenu],[draggable=true]';
// A label that works no field is here for its own sake, as in lists where a double click on it starts an edit.
const HINTS =
  'canvas,[role=gridcell][tabindex],[tabindex]:not([tabindex^="-"],[role=tabpanel],[role=region],[role=dialog],pre),[aria-haspopup],[aria-expanded],[onmouseover],[onmouseenter],[ondrop],li [type=checkbox]+label';
/** Frameworks that listen on the document mark their targets. */
const DELEGATED = '[data-action],[data-toggle],[data-bs-toggle],[data-href],[phx-click],[jsaction*=click]';
const MARKED = `${HANDLERS},${HINTS},${DELEGATED}`;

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
  // The like children of a row or card are its cells.
  if (matches(element, ROWS) || (matches(element, '[class]') && duplicatesOf(element, 1).length > 0)) return false;
  const [first, second, third] = ownChildrenOf(element);
  if (!first || !second || tagOf(first) !== tagOf(second)) return false;
  const keys = Element.prototype.getAttributeNames.call(first).filter((name) => /^data-(?!v-|test)/.test(name));
  if (keys.some((key) => ![null, attributeOf(first, key)].includes(attributeOf(second, key)))) return true;
  const kind = attributeOf(first, 'class')?.split(' ')[0];
  return Boolean(kind) && [second, third ?? second].every((item) => attributeOf(item, 'class')?.split(' ')[0] === kind);
}

/** Pages hide these and draw their own, which still works the real one. */
export function isRestylable(element: Element): boolean {
  return (
    matches(element, 'input:is([type=checkbox],[type=radio],[type=file],[type=range])') ||
    (matches(element, 'select') && getComputedStyle(element).pointerEvents !== 'none') ||
    liesOverItsFace(element) ||
    coversItsCard(element)
  );
}

/** A transparent field over boxes that show what is typed, unlike a trap for robots, takes the clicks there. */
function liesOverItsFace(element: Element): boolean {
  if (!matches(element, 'input') || getComputedStyle(element).position !== 'absolute') return false;
  const { left, top, width, height } = rectOf(element);
  const parent = parentOf(element);
  const snug = parent !== null && rectOf(parent).height > 10 && rectOf(parent).height < height * 3;
  return snug && elementAt(left + width / 2, top + height / 2) === element;
}

/** An empty, transparent link or button that is stretched over a card is how the card is clicked. */
function coversItsCard(element: Element): boolean {
  if (!matches(element, 'a[href],button') || getComputedStyle(element).position !== 'absolute') return false;
  const card = (element as HTMLElement).offsetParent;
  return (
    card !== null &&
    card !== document.body &&
    !element.textContent?.trim() &&
    areaOf(rectOf(element)) > areaOf(rectOf(card)) * 0.8
  );
}

/** The label that is all that shows of a hidden checkbox, radio button or file input. */
export function faceOf(input: Element): Element | undefined {
  if (!matches(input, 'input:is([type=checkbox],[type=radio],[type=file])')) return undefined;
  const label = labelsOf(input).find((label) => isRendered(label) && rectOf(label).width > 1);
  if (!label) return undefined;
  const { width, height } = rectOf(input);
  return width > 4 && height > 4 && isVisible(input) ? undefined : label;
}
