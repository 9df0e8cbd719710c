import { SENSITIVE_FIELD } from '../lexicon/dom';
import { type MarkedText, markdownOf } from '../page/field-content';
import { MASK } from '../page/snapshot';
import { collapseSpaces } from '../text';
import { editorTextOf } from './editing/drawn-lines';
import { RichText } from './editing/rich-text';
import { nameOf } from './names';
import { explicitRoleOf, isEditable, isTextControl } from './roles';
import { standInFor } from './secret-marks';
import { readableBlocksOf, textBlocksOf } from './text-of';
import { attributeOf, queryAll } from './tree';
import { isVisible } from './visibility';

const SENSITIVE_AUTOCOMPLETE = /password|one-time-code|cc-(number|csc|exp)/;

// A "show password" button changes the type, and with it the only sign.
const onceSensitive = new WeakSet<Element>();
// Some such buttons put another field in its place.
let lastPassword: string | undefined;

export function markSensitive(element: Element): void {
  onceSensitive.add(element);
}

function isCardNumber(value: string): boolean {
  const digits = value.replace(/[ -]/g, '');
  if (!/^[2-6]\d{14,18}$/.test(digits)) return false;
  const luhn = [...digits].reverse().map((digit, at) => Number(digit) * (1 + (at % 2)));
  return luhn.reduce((sum, term) => sum + (term > 9 ? term - 9 : term), 0) % 10 === 0;
}

/** One of a row of boxes that take a character each. */
export function isCodeBox(input: HTMLInputElement): boolean {
  const row = input.maxLength === 1 ? input.parentElement?.parentElement : undefined;
  const boxes = row ? queryAll(row, 'input[maxlength="1"]').length : 0;
  return boxes >= 4 && boxes <= 8;
}

function looksSensitive(field: HTMLInputElement | HTMLTextAreaElement): boolean {
  if (field.type === 'password' || SENSITIVE_AUTOCOMPLETE.test(attributeOf(field, 'autocomplete') ?? '')) return true;
  if (getComputedStyle(field).getPropertyValue('-webkit-text-security') !== 'none') return true;
  if (field instanceof HTMLTextAreaElement) return false;
  const clues = [field.name, field.id, field.placeholder, nameOf(field)];
  const spaced = clues.map((clue) => clue.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[-_.[\]]/g, ' '));
  return spaced.some((clue) => SENSITIVE_FIELD.test(clue)) || isCodeBox(field);
}

/** A password, card or one-time-code field. */
export function isSensitive(element: Element): boolean {
  if (element instanceof HTMLInputElement && element.type === 'password' && element.value) lastPassword = element.value;
  if (onceSensitive.has(element)) return true;
  if (!isTextControl(element) || !isEditable(element)) return false;
  if (looksSensitive(element)) onceSensitive.add(element);
  return onceSensitive.has(element) || element.value === lastPassword || isCardNumber(element.value);
}

/** Unmasked, and with any hidden text that an editor holds. */
export function rawValueOf(element: Element, blocksOf = textBlocksOf): string | undefined {
  if (element instanceof HTMLSelectElement) {
    return [...element.selectedOptions].map((option) => collapseSpaces(option.label)).join(', ');
  }
  if (element instanceof HTMLInputElement && element.type === 'file') {
    return [...(element.files ?? [])].map((file) => file.name).join(', ');
  }
  if (isTextControl(element)) return isEditable(element) ? element.value : undefined;
  if (isEditable(element) || /^(combobox|textbox|searchbox)$/.test(explicitRoleOf(element))) {
    const shut = attributeOf(element, 'aria-expanded') === 'false';
    const isList = (inner: Element): boolean => explicitRoleOf(inner) === 'listbox' && !(shut && isVisible(inner));
    return blocksOf(element, 100_000, isList).join('\n');
  }
  return attributeOf(element, 'aria-valuetext') ?? attributeOf(element, 'aria-valuenow') ?? undefined;
}

function markedOrNone(element: Element): MarkedText | undefined {
  const standIn = standInFor(element);
  if (standIn !== undefined) return { text: standIn && isSensitive(element) ? MASK : standIn, marks: [] };
  const drawn = editorTextOf(element);
  if (drawn === undefined && isEditable(element) && !isTextControl(element)) return new RichText(element);
  const text = drawn ?? rawValueOf(element, readableBlocksOf);
  return text === undefined ? undefined : { text: isSensitive(element) && text ? MASK : text, marks: [] };
}

/** A field's text as it may leave the page, with its formatting set apart. */
export function markedValueOf(field: Element): MarkedText {
  return markedOrNone(field) ?? { text: '', marks: [] };
}

/** A field's value or chosen option as it may leave the page: masked when sensitive or secret, and rich text as Markdown. */
export function shownValueOf(element: Element): string | undefined {
  const value = markedOrNone(element);
  return value && markdownOf(value);
}

export function checkedOf(element: Element): boolean | undefined {
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) return element.checked;
  const checked = attributeOf(element, 'aria-checked');
  return checked === null ? undefined : checked === 'true';
}
