import { truncate } from '../../text';
import { firstLineOf, isShownInPart } from '../editing/drawn-lines';
import { checkedOf, shownValueOf } from '../field-values';
import { isEditorProxy } from '../hidden-fields';
import { referencedBy } from '../labels';
import { overflowsVertically, scrollRangeOf } from '../overflow';
import { ariaStatesOf, type States } from '../reader/aria-states';
import { explicitRoleOf, isDisabled, isEditable, isField } from '../roles';
import { seenTextOf } from '../text-of';
import { attributeOf, clientHeightOf, matches, rectOf, scrollHeightOf, tagOf } from '../tree';

const VALUE_LIMIT = 2000;
const LISTED_OPTIONS_OF_A_LIST = 40;
const LISTED_OPTIONS = 8;
const STATE_CLASS = /(?:^|[\s_-])(selected|active|chosen|current|checked|completed|disabled)(?:\s|$)/;

export function invalidityOf(field: Element): string | true | undefined {
  const claimed = (attributeOf(field, 'aria-invalid') ?? 'false') !== 'false';
  const native = field as HTMLInputElement;
  // An untouched empty field is only `required`.
  const refused =
    matches(field, ':user-invalid') ||
    (matches(field, ':invalid') &&
      (native.value !== '' || native.validity.customError) &&
      !native.validity.valueMissing);
  if (!claimed && !refused) return undefined;
  const told = [...referencedBy(field, 'aria-errormessage'), ...referencedBy(field, 'aria-describedby')]
    .map((message) => seenTextOf(message))
    .filter(Boolean);
  // The browser's message for a wrong format may quote the value.
  const own = shownValueOf(field) === native.value || native.validity?.valueMissing ? native.validationMessage : '';
  return truncate(told.join(' ') || own || '', 120) || true;
}

/** Of a long value, the part around what the field is scrolled to. */
function partInView(field: Element, value: string): string {
  const middle = scrollRangeOf(field) > 0 ? (field.scrollTop + clientHeightOf(field) / 2) / scrollHeightOf(field) : 0;
  const centred = field.scrollTop > 0 ? Math.round(value.length * middle - VALUE_LIMIT / 2) : 0;
  const start = Math.min(centred, value.length - VALUE_LIMIT + 1);
  const cut = start > 0 && value.length > VALUE_LIMIT;
  return truncate(cut ? `…${value.slice(start).toWellFormed()}` : value, VALUE_LIMIT);
}

function valueStatesOf(value: string, shown: string): States {
  if (shown === value) return { value };
  const missing = value.length - shown.replace(/^…|…$/g, '').length;
  const more = `${missing} characters not shown; find_text searches and extract_content reads them`;
  return { value: shown, length: String(value.length), ...(missing > 0 && { more }) };
}

/** What tells apart controls that have no words: swatches, seats, handles. */
export function looksOf(element: Element): States {
  const style = getComputedStyle(element);
  const paint =
    element instanceof SVGGeometryElement || element instanceof SVGTextElement ? style.fill : style.backgroundColor;
  const channels = paint.startsWith('rgb(') ? paint.match(/\d+/g) : null;
  const { left, top, width, height } = rectOf(element);
  return {
    ...(channels && { color: `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}` }),
    at: `${Math.round(left + width / 2)},${Math.round(top + height / 2)}`,
    size: `${Math.round(width)}x${Math.round(height)}`,
  };
}

function addFieldStates(field: Element, name: string, states: States, excerpt?: string): void {
  for (const flag of ['required', 'readonly', 'multiple']) if (attributeOf(field, flag) !== null) states[flag] = true;
  const value = shownValueOf(field);
  if (
    !(field instanceof HTMLInputElement) &&
    overflowsVertically(field) &&
    clientHeightOf(field) > 0 &&
    !isEditorProxy(field)
  )
    Object.assign(states, scrollStatesOf(field));
  if (value && (value !== name || isEditable(field)))
    Object.assign(states, valueStatesOf(value, excerpt ?? partInView(field, value)));
  if (isShownInPart(field)) {
    const firstLine = firstLineOf(field);
    if (firstLine) states['first-line'] = firstLine;
    states.more = 'only the lines in view are shown; find_text searches all';
  }
  const placeholder = attributeOf(field, 'placeholder');
  if (placeholder && !value && placeholder !== name) states.placeholder = truncate(placeholder, 60);
  for (const bound of ['min', 'max']) {
    const limit = attributeOf(field, bound) ?? attributeOf(field, `aria-value${bound}`);
    if (limit) states[bound] = truncate(limit, 30);
  }
  if (field instanceof HTMLSelectElement && field.length > 1) {
    const listed = field.multiple || field.size > 1 ? LISTED_OPTIONS_OF_A_LIST : LISTED_OPTIONS;
    const labels = Array.from({ length: Math.min(field.length, listed) }, (_, at) => field.options[at]?.label ?? '');
    states.options =
      field.length > listed ? String(field.length) : labels.map((label) => truncate(label, 30)).join('|');
  }
  const invalid = invalidityOf(field);
  // After the value, which it is about.
  delete states.invalid;
  if (invalid) states.invalid = invalid;
}

/** The states that matter, in the order in which they are shown. */
export function statesOf(element: Element, name: string, valueExcerpt?: string): States {
  const states: States = {};
  const tag = tagOf(element);
  const role = explicitRoleOf(element);
  if (element instanceof HTMLInputElement) states.type = element.type;
  else if (tag !== 'textarea' && isEditable(element)) states.contenteditable = true;
  if (role && role !== tag && !(role === 'link' && tag === 'a')) states.role = role;
  const mixed = (element as HTMLInputElement).indeterminate || attributeOf(element, 'aria-checked') === 'mixed';
  if (mixed || checkedOf(element)) states.checked = mixed ? 'mixed' : true;
  Object.assign(states, { ...ariaStatesOf(element), ...states });
  if (attributeOf(element, 'draggable') === 'true') states.draggable = true;
  // Hand-made widgets keep their state in a class alone.
  const state = !role && !isField(element) && STATE_CLASS.exec(attributeOf(element, 'class') ?? '')?.[1];
  if (state) states[state] = true;
  if (tag === 'summary') states[matches(element, '[open]>*') ? 'expanded' : 'collapsed'] = true;
  if (isDisabled(element)) states.disabled = true;
  if (isField(element)) addFieldStates(element, name, states, valueExcerpt);
  return states;
}

export function scrollStatesOf(region: Element): States {
  const range = scrollRangeOf(region);
  const offset = Math.round(region.scrollTop);
  // A list that grows upwards, such as a chat, counts from its bottom.
  const reversed = offset < 0 || getComputedStyle(region).flexDirection === 'column-reverse';
  const above = reversed ? range + offset : offset;
  return { scrollable: true, above: `${above}px`, below: `${Math.max(0, range - above)}px` };
}
