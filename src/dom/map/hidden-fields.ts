// Widgets draw themselves, and keep an unseen field for the keyboard. That field has the name, the role and the state.
import { labelsOf } from '../labels';
import { ROWS } from '../rows';
import { contains, matches, queryAll, rectOf } from '../tree';
import { isRendered, isVisible } from '../visibility';
import { isClippedAway } from './legibility';
import type { Scope } from './scope';

const BEHIND_WIDGETS = 'input:is([role=combobox],[role=switch],[type=range])';
const WIDGET_HEIGHT = 100;
const SPECK = 4;

export function isUnseen(field: Element): boolean {
  const style = getComputedStyle(field);
  return !isVisible(field) || isClippedAway(style, style.position);
}

/** The field behind a small box that draws a dropdown, a switch or a slider. */
export function fieldBehind(widget: Element): Element | undefined {
  if (rectOf(widget).height > WIDGET_HEIGHT) return undefined;
  const [field, another] = queryAll(widget, BEHIND_WIDGETS);
  if (!field || another || matches(widget, ROWS) || !isRendered(field) || !isUnseen(field)) return undefined;
  return labelsOf(field).some((label) => contains(widget, label)) ? undefined : field;
}

/** Code editors and terminals take their keys through a speck of a textarea that follows the caret. */
export function editorAround({ element, rect, parent }: Scope): Scope | undefined {
  const isSpeck = rect.width <= SPECK || (parent !== undefined && parent.rect.width <= SPECK);
  const editor = isSpeck ? [parent, parent?.parent].find((box) => box?.inView) : undefined;
  if (!editor || editor.element === document.body || (element as HTMLElement).tabIndex < 0) return undefined;
  return rect.left >= editor.rect.left && rect.top >= editor.rect.top && isRendered(element) ? editor : undefined;
}
