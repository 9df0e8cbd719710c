// Widgets draw themselves, and keep an unseen field for the keyboard. That field has the name, the role and the state.
import { labelsOf } from './labels';
import { ROWS } from './rows';
import { isClippedAway } from './snapshot/legibility';
import type { Scope } from './snapshot/scope';
import { attributeOf, contains, matches, queryAll, rectOf, shadowRootOf } from './tree';
import { encloses, isRendered, isVisible } from './visibility';

const BEHIND_WIDGETS = 'input:is([role=combobox],[role=switch],[type=range])';
const WIDGET_HEIGHT = 100;
const SPECK = 4;
/** How a field that is there to catch robots keeps people out. */
const TRAP = '[aria-hidden=true],[tabindex^="-"]';
const EDITOR = /editor|codemirror|xterm|terminal/i;

export function isUnseen(field: Element): boolean {
  const style = getComputedStyle(field);
  return !isVisible(field) || isClippedAway(style, style.position);
}

/** The field behind a small box that draws a dropdown, a switch or a slider, or that hands its focus on. */
export function fieldBehind(widget: Element): Element | undefined {
  if (rectOf(widget).height > WIDGET_HEIGHT) return undefined;
  const root = shadowRootOf(widget);
  const [field, another] = root?.delegatesFocus ? queryAll(root, 'input,textarea') : queryAll(widget, BEHIND_WIDGETS);
  if (!field || another || matches(widget, ROWS) || !isRendered(field) || !isUnseen(field)) return undefined;
  return labelsOf(field).some((label) => contains(widget, label)) ? undefined : field;
}

/** Code editors and terminals take their keys through a speck of a textarea that follows the caret. */
function isEditorsOwn(textarea: Element, rect: DOMRect, parent: Scope): boolean {
  if (Math.min(rect.width, parent.rect.width) > SPECK && isVisible(textarea)) return false;
  if ([parent, parent.parent].some((box) => box && EDITOR.test(attributeOf(box.element, 'class') ?? ''))) return true;
  return rect.width <= SPECK && attributeOf(textarea, 'role') === 'textbox' && encloses(parent.rect, rect);
}

/** The box that is drawn for an unseen field, where nothing else marks that box as a control. */
export function boxAround(field: Element, tag: string, rect: DOMRect, parent: Scope): Scope | undefined {
  const isBehind =
    tag === 'textarea'
      ? isEditorsOwn(field, rect, parent)
      : attributeOf(field, 'role') === 'combobox' && isUnseen(field);
  if (!isBehind || matches(field, TRAP) || parent.inert || !isRendered(field)) return undefined;
  const box = [parent, parent.parent].find((scope) => scope?.inView && scope.rect.width > SPECK * 4);
  return box?.element === document.body || (tag === 'input' && (box?.rect.height ?? 0) > WIDGET_HEIGHT)
    ? undefined
    : box;
}
