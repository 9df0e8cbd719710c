import { SUGGESTING_FIELD } from '../../lexicon/dom';
import type { Changes, FocusedField, TypingPlan } from '../../page/frame-acting';
import { MASK } from '../../page/snapshot';
import { holdsTyped } from '../../page/typed-check';
import type { SecretText } from '../../page/typed-secret';
import { failure, ok, type Result } from '../../result';
import { foldSeparators } from '../../text/fold';
import { FieldEditor } from '../editing/field-editor';
import { isStepper } from '../editing/steppers';
import { isSensitive, markSensitive, shownValueOf } from '../field-values';
import { overlaps } from '../geometry';
import { editorBoxOf } from '../hidden-fields';
import { controlOf } from '../labels';
import { describeBriefly, nameOf } from '../names';
import { isEditable, isTextControl } from '../roles';
import { expectOrdinary, standInFor } from '../secret-marks';
import {
  attributeOf,
  closest,
  contains,
  descendantsOf,
  focusedElement,
  isConnected,
  lineageOf,
  matches,
  queryAll,
  rectOf,
} from '../tree';
import { isRendered } from '../visibility';
import { SecretTyping } from './secret-typing';
import { formatOf, toInputValue } from './typed-values';

const SUGGESTING =
  '[type=search],[role=searchbox],[role=combobox],[role=search],search,[aria-autocomplete],[aria-haspopup],[list]';
/** The parts of a code, card or phone number are at most this long. */
const BOX_LENGTH = 6;

/** The field that an index stands for: itself, its label's, or the only one inside it. */
export function fieldOf(element: Element): HTMLElement | undefined {
  const own = controlOf(element);
  if (own && (isEditable(own) || isStepper(own))) return own as HTMLElement;
  const inner = [...descendantsOf(element, isRendered)].filter(
    (one) => isEditable(one) && !matches(one, '[aria-hidden=true][readonly]'),
  );
  return inner.length === 1 ? (inner[0] as HTMLElement) : undefined;
}

export function announceChange(element: Element): void {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/** The short inputs that follow one another from this one on, as the parts of one code or number. */
function boxesFrom(field: Element): HTMLInputElement[] {
  if (!(field instanceof HTMLInputElement)) return [];
  const isShort = (input: HTMLInputElement): boolean =>
    input.maxLength > 0 ? input.maxLength <= BOX_LENGTH : rectOf(input).width < 64;
  for (const row of isShort(field) ? [...lineageOf(field)].slice(1, 4) : []) {
    const inputs = ([...queryAll(row, 'input')] as HTMLInputElement[]).filter((input) => isRendered(input));
    const following = inputs.slice(inputs.indexOf(field));
    const end = following.findIndex((input) => input.type !== field.type || !isShort(input));
    if (inputs.length > 1) return end < 0 ? following : following.slice(0, end);
  }
  return [];
}

function suggests(field: Element): boolean {
  const clues = ['name', 'id', 'class', 'placeholder'].map((name) => attributeOf(field, name) ?? '');
  return (
    closest(field, SUGGESTING) !== undefined || [...clues, nameOf(field)].some((clue) => SUGGESTING_FIELD.test(clue))
  );
}

function setWhole(input: HTMLInputElement, text: string, format: string, name: string): Result<string> {
  const value = toInputValue(input.type, text.trim());
  const trial = Object.assign(document.createElement('input'), { type: input.type, value });
  if (text && !(value && trial.value)) return failure('invalid', `${name} takes ${format}`);
  // Frameworks watch the property from the page's own world, so to them a value set from here is one the user gave.
  input.value = value;
  // A range rounds to its steps.
  const taken = input.value;
  announceChange(input);
  return ok(taken);
}

/** The field that an action's characters may reach, and no other. */
export class Typing {
  #boxes: HTMLInputElement[] = [];
  #typedIn = new Set<HTMLInputElement>();
  #place: DOMRect;
  #editor: FieldEditor | undefined;
  /** What the keys are to leave in a text control. */
  #text: string | undefined;
  #before = '';
  #secret: SecretTyping | undefined;
  thief: string | undefined;

  constructor(
    public field: HTMLElement,
    private readonly hasFrames: boolean,
  ) {
    this.#place = rectOf(field);
  }

  get editor(): FieldEditor {
    if (this.#editor?.field !== this.field) this.#editor = new FieldEditor(this.field);
    return this.#editor;
  }

  focus(name: string, { toChange = true } = {}): Result<FocusedField> {
    this.field.focus({ preventScroll: true });
    // Some pages swap the field for another, or unlock it, as it gets the focus.
    const focused = this.hasFocus();
    const { field, hasFrames } = this;
    if (toChange && matches(field, ':is(input,textarea)[readonly],[aria-readonly=true]')) {
      return failure('wrong_target', `${name} is read-only; click it, and choose the value in the picker that opens`);
    }
    const isOneLine = field instanceof HTMLInputElement;
    if (!focused && !(isOneLine && formatOf(field.type)))
      return failure('focus_lost', `${name} gave the focus to ${this.thief}, so nothing was typed; use that instead`);
    const takesWholeValues = isOneLine && field.selectionStart === null;
    return ok({ suggests: suggests(field), hasFrames, isOneLine, takesWholeValues });
  }

  /** Marks the field, before any of the secret reaches it. */
  expectSecret(text: SecretText): void {
    this.#secret = new SecretTyping(this.field, text);
  }

  markSpills(): void {
    this.#secret?.markSpills();
  }

  end(): void {
    this.#secret?.end();
    expectOrdinary(this.field, undefined);
  }

  /** Focuses the field, and gets it ready to have all its text replaced. `written` is given with a secret. */
  prepare(name: string, given: string, written?: string): Result<TypingPlan> {
    const focused = this.focus(name);
    if (!focused.ok) return focused;
    const { field } = this;
    if (isStepper(field))
      return written ? failure('wrong_target', `${name} takes no text, so no secret`) : ok({ how: 'stepped' });
    const isOneLine = field instanceof HTMLInputElement;
    const text = isOneLine ? given.replace(/\n+$/, '').replace(/\s*\n\s*/g, ' ') : given;
    if (written) this.expectSecret({ text, written });
    else expectOrdinary(field, text);
    if (!isTextControl(field) || editorBoxOf(field)) return ok({ how: 'editor', ...focused.value });
    const input = isOneLine ? field : undefined;
    const format = input && formatOf(input.type);
    if (format) {
      const set = setWhole(input, given, format, name);
      this.#text = set.ok ? set.value : undefined;
      return set.ok ? ok({ how: 'set' }) : set;
    }
    [this.#text, this.#before] = [text, field.value];
    const boxes = boxesFrom(field);
    const overflows = input && [...text].length > Math.max(input.maxLength, 1);
    this.#boxes = boxes.length > (input && input.maxLength > 0 ? 1 : 3) && overflows ? boxes : [];
    field.select();
    return ok({ how: this.#boxes.length > 0 ? 'boxes' : 'keys', text, hasText: field.value !== '', ...focused.value });
  }

  /** Follows the focus to the next box of a code, or to a field that has taken this one's place. */
  hasFocus(): boolean {
    const focused = focusedElement();
    if (contains(this.field, focused) || (focused && isEditable(focused) && contains(focused, this.field))) return true;
    const replaced = !isConnected(this.field) || !isRendered(this.field);
    const heir = replaced && focused && isEditable(focused) && overlaps(rectOf(focused), this.#place);
    if (heir || this.#boxes.some((box) => box === focused)) {
      if (isSensitive(this.field)) markSensitive(focused as Element);
      this.field = focused as HTMLElement;
      this.#secret?.mark(this.field);
      return true;
    }
    this.thief ??= focused && focused !== document.body ? describeBriefly(focused) : 'the page';
    return false;
  }

  /** Gets the next box of a code ready, for a widget that leaves moving on to the user too. */
  advance(): void {
    const at = this.#boxes.indexOf(this.field as HTMLInputElement);
    const box = this.#boxes[at];
    if (!box) return;
    if (!this.#typedIn.has(box)) box.select();
    else if (box.maxLength === 1 && box.value && this.#boxes[at + 1]) {
      this.field = this.#boxes[at + 1] as HTMLInputElement;
      this.#secret?.mark(this.field);
      this.field.focus();
      (this.field as HTMLInputElement).select();
    }
    this.#typedIn.add(this.field as HTMLInputElement);
  }

  readBack(appeared: Element[]): Pick<Changes, 'value' | 'garbled' | 'refused' | 'remark'> {
    const [field, text] = [this.field, this.#text];
    if (text === undefined || !isTextControl(field)) return { garbled: false };
    if (this.#secret) return this.#readSecretBack(this.#secret, field, text);
    const filled = [...this.#typedIn];
    if (filled.length > 1 && !filled.some(isSensitive)) {
      return { value: filled.map((box) => standInFor(box) ?? box.value).join(''), garbled: false };
    }
    const value = shownValueOf(field);
    if (filled.length > 1) return { value, garbled: false };
    if (formatOf(field.type)) return { value, garbled: false, refused: field.value !== text };
    if (field.maxLength > 0 && text.length > field.maxLength && field.value.length === field.maxLength) {
      return { value, garbled: false, remark: `the field takes only ${field.maxLength} characters` };
    }
    // A field that is gone has handed its text on.
    const refused =
      isConnected(field) && !holdsTyped(text, field.value, this.#before) && !this.becameTags(text, appeared);
    // Typing again into a field that empties itself could add a tag twice.
    return { value, garbled: refused && field.value !== '', refused };
  }

  #readSecretBack(
    secret: SecretTyping,
    field: HTMLInputElement | HTMLTextAreaElement,
    text: string,
  ): Pick<Changes, 'value' | 'garbled' | 'refused' | 'remark'> {
    const isSet = formatOf(field.type) !== undefined;
    if (isSet ? field.value !== text : !secret.isWholeIn(field)) {
      const mayBeSlow = !isSet && field.value !== '' && field.value.length !== field.maxLength;
      return { garbled: mayBeSlow && isConnected(field), refused: true };
    }
    const remark = field.value === text ? undefined : 'the field took the secret whole, in a format of its own';
    return { value: isSensitive(field) ? MASK : secret.written, garbled: false, remark };
  }

  /** A field for tags keeps only the last, and shows the others among the elements that have `appeared`. */
  becameTags(text: string, appeared: Element[]): boolean {
    const held = isTextControl(this.field) ? this.field.value.trim() : '';
    if (!text.trimEnd().endsWith(held)) return false;
    const tags = text
      .slice(0, text.trimEnd().length - held.length)
      .split(/[\s,;]+/)
      .map(foldSeparators)
      .filter(Boolean);
    // A chip for an address may show only the name, and have the address in an attribute.
    const shown = foldSeparators(
      appeared
        .filter((one) => !closest(one, '[role=alert]'))
        .map(({ outerHTML }) => outerHTML)
        .join(' '),
    );
    return tags.length > 0 && tags.every((tag) => shown.includes(tag));
  }
}
