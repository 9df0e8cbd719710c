// Many widgets draw themselves and keep an invisible field for the keyboard. That field has the name, role and state.
import type { Box } from '../page/snapshot';
import { areaOf, encloses } from './geometry';
import { labelsOf } from './labels';
import { hasEditContext } from './roles';
import { ROWS } from './rows';
import { attributeOf, contains, lineageOf, matches, parentOf, queryAll, rectOf, shadowRootOf } from './tree';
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

/** Code editors and terminals draw their text themselves, and take keys through a tiny or invisible field. */
export function isEditorProxy(field: Element): boolean {
  if (!(field instanceof HTMLTextAreaElement) && !hasEditContext(field)) return false;
  const { width, height } = rectOf(field);
  return Math.min(width, height, rectOf(parentOf(field) ?? field).width || width) <= SPECK || !isVisible(field);
}

/** The markup says that the field belongs to an editor, so a hidden one is not just a closed form's. */
function isMarkedAsEditor(field: Element): boolean {
  const boxes = [...lineageOf(field).drop(1).take(2)];
  if (boxes.some((box) => EDITOR.test(attributeOf(box, 'class') ?? ''))) return true;
  const rect = rectOf(field);
  return rect.width <= SPECK && attributeOf(field, 'role') === 'textbox' && encloses(rectOf(boxes[0] ?? field), rect);
}

/** The box in which an editor draws the text of its hidden field. */
export function editorBoxOf(field: Element): Element | undefined {
  if (!isEditorProxy(field) || !isRendered(field) || !isMarkedAsEditor(field)) return undefined;
  const isBox = (box: Element): boolean => rectOf(box).width > SPECK * 4 && rectOf(box).height > SPECK;
  const box = lineageOf(field).drop(1).take(2).find(isBox);
  return box === document.body ? undefined : box;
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

/** The box that is drawn for an invisible field, where nothing else marks that box as a control. */
export function boxAround<Around extends Wrapper & { parent: Around | undefined }>(
  field: Element,
  tag: string,
  rect: DOMRect,
  parent: Around,
): Around | undefined {
  if (tag !== 'input' && tag !== 'textarea' && !(rect.width <= SPECK && hasEditContext(field))) return undefined;
  const isBehind =
    tag !== 'input'
      ? isMarkedAsEditor(field) && isEditorProxy(field)
      : attributeOf(field, 'role') === 'combobox' && !isVisible(field);
  const inClosedSection = areaOf(parent.flow) === 0 && parent.rect.width > SPECK;
  if (!isBehind || inClosedSection || matches(field, HONEYPOT) || parent.inert || !isRendered(field)) return undefined;
  const box = [parent, parent.parent].find((around) => around?.inView && around.rect.width > SPECK * 4);
  return box?.element === document.body || (tag === 'input' && (box?.rect.height ?? 0) > WIDGET_HEIGHT)
    ? undefined
    : box;
}
