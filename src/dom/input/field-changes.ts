import type { Effects } from '../../page/effects';
import { truncate } from '../../text';
import { withoutClocks } from '../../text/volatile';
import { drawsOnlyPart } from '../editing/drawn-lines';
import { checkedOf, isSensitive, shownValueOf } from '../field-values';
import { isEditorProxy } from '../hidden-fields';
import { controlOf, labelsOf } from '../labels';
import { shownNameOf } from '../names';
import { isEditable, isTextControl } from '../roles';
import { attributeOf, contains, isConnected, queryAll, textContentOf } from '../tree';
import { isRendered, isVisible } from '../visibility';

const FIELDS =
  'input:not([type=hidden],[type=button],[type=submit]),textarea,select,[aria-checked],[role=slider],[role=spinbutton],' +
  '[contenteditable]:not([contenteditable=false],[contenteditable] *)';
const MAX_WATCHED = 2000;
const MAX_NAMED = 4;
const VALUE_LENGTH = 200;

/** A field's value or state, as it may leave the page. */
export function stateOf(element: Element | undefined): string | undefined {
  const control = element && controlOf(element);
  // What an editor draws changes as it scrolls.
  if (!control || !isConnected(control) || (isEditable(control) && drawsOnlyPart(control))) return undefined;
  const checked = checkedOf(control);
  return checked === undefined ? shownValueOf(control) : checked ? 'checked' : 'unchecked';
}

/** Differs when the value does, and needs no layout. */
function markOf(field: Element): string | boolean | null {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ label }) => label).join();
  const isNative = isTextControl(field);
  return checkedOf(field) ?? (isNative ? field.value : (attributeOf(field, 'aria-valuenow') ?? textContentOf(field)));
}

/** A script sets a value with no event and no mutation, so the values must be known beforehand. */
export class FieldChanges {
  readonly #before = new Map<Element, ReturnType<typeof markOf>>();

  constructor(roots: (Document | ShadowRoot)[]) {
    const fields = roots.values().flatMap((root) => queryAll(root, FIELDS));
    for (const field of fields.take(MAX_WATCHED)) this.#before.set(field, markOf(field));
  }

  /** `told` are the elements whose values the result gives anyway. */
  list(told: Element[]): Pick<Effects, 'fields' | 'moreFields'> {
    const isTold = (field: Element): boolean =>
      told.some(
        (one) => controlOf(one) === field || (isEditable(one) && (contains(one, field) || contains(field, one))),
      );
    const shows = (field: Element, test: (one: Element) => boolean): boolean =>
      test(field) || labelsOf(field).some(test);
    const changed = [...this.#before.keys()].filter(
      (field) => this.#hasChanged(field) && !isTold(field) && shows(field, (one) => isRendered(one)),
    );
    // A script may have copied a password into a plain field, which is known only once the password has been looked at.
    if (changed.length > 0) for (const field of queryAll(document, '[type=password]')) isSensitive(field);
    const fields = changed
      .values()
      .filter((field) => shows(field, (one) => isVisible(one)))
      .take(MAX_NAMED)
      .map((field) => ({ name: shownNameOf(field), value: truncate(stateOf(field) ?? '', VALUE_LENGTH) }))
      .toArray();
    const more = fields.length === MAX_NAMED ? changed.length - MAX_NAMED : 0;
    return { fields: fields.length > 0 ? fields : undefined, moreFields: more || undefined };
  }

  #hasChanged(field: Element): boolean {
    const [before, now] = [this.#before.get(field), markOf(field)];
    if (before === now || !isConnected(field) || isEditorProxy(field) || drawsOnlyPart(field)) return false;
    if (!(field instanceof HTMLInputElement)) return true;
    // Choosing one radio button says all there is to say of the others.
    if (field.type === 'radio') return field.checked;
    const isClock = field.readOnly && before && now && withoutClocks(String(before)) === withoutClocks(String(now));
    return !isClock;
  }
}
