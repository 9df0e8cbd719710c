// Many widgets draw themselves and keep an invisible field for the keyboard. That field has the name, role and state.
import type { Box } from '../page/snapshot';
import { areaOf, encloses } from './geometry';
import { labelsOf } from './labels';
import { ROWS } from './rows';
import { attributeOf, contains, matches, parentOf, queryAll, rectOf, shadowRootOf } from './tree';
import { isRendered, isVisible } from './visibility';

const BEHIND_WIDGETS = 'input:is([role=combobox],[role=switch],[type=range])';
const WIDGET_HEIGHT = 100;
const SPECK = 4;
/** A field that is there to catch bots keeps people out in one of these ways. */
const HONEYPOT = '[aria-hidden=true],[tabindex^="-"]';
const EDITOR = /editor|codemirror|xterm|terminal/i;

/** The field behind a small box that draws a dropdown, a switch or a slider, or that hands its focus on. */
export function fieldBehind(widget: Element): Element | undefined {
  if (rectOf(widget).height > WIDGET_HEIGHT) return undefined;
  const root = shadowRootOf(widget);
  const [field, another] = root?.delegatesFocus ? queryAll(root, 'input,textarea') : queryAll(widget, BEHIND_WIDGETS);
  if (!field || another || matches(widget, ROWS) || !isRendered(field) || isVisible(field)) return undefined;
  return labelsOf(field).some((label) => contains(widget, label)) ? undefined : field;
}

/** Code editors and terminals draw their text themselves, and take keys through a tiny or invisible textarea. */
export function isEditorProxy(field: Element): boolean {
  if (!(field instanceof HTMLTextAreaElement)) return false;
  const { width, height } = rectOf(field);
  return Math.min(width, height, rectOf(parentOf(field) ?? field).width || width) <= SPECK || !isVisible(field);
}

/** A box around a field, as the walk has measured it. */
interface Wrapper {
  element: Element;
  parent: Wrapper | undefined;
  rect: DOMRect;
  flow: Box;
  inView: boolean;
  inert: boolean;
}

/** The markup says that the textarea belongs to an editor, so a hidden one is not just a closed form's. */
function isMarkedAsEditor(textarea: Element, rect: DOMRect, parent: Wrapper): boolean {
  if ([parent, parent.parent].some((box) => box && EDITOR.test(attributeOf(box.element, 'class') ?? ''))) return true;
  return rect.width <= SPECK && attributeOf(textarea, 'role') === 'textbox' && encloses(parent.rect, rect);
}

/** The box that is drawn for an invisible field, where nothing else marks that box as a control. */
export function boxAround<Around extends Wrapper & { parent: Around | undefined }>(
  field: Element,
  tag: string,
  rect: DOMRect,
  parent: Around,
): Around | undefined {
  const isBehind =
    tag === 'textarea'
      ? isMarkedAsEditor(field, rect, parent) && isEditorProxy(field)
      : attributeOf(field, 'role') === 'combobox' && !isVisible(field);
  const inClosedSection = areaOf(parent.flow) === 0 && parent.rect.width > SPECK;
  if (!isBehind || inClosedSection || matches(field, HONEYPOT) || parent.inert || !isRendered(field)) return undefined;
  const box = [parent, parent.parent].find((around) => around?.inView && around.rect.width > SPECK * 4);
  return box?.element === document.body || (tag === 'input' && (box?.rect.height ?? 0) > WIDGET_HEIGHT)
    ? undefined
    : box;
}
