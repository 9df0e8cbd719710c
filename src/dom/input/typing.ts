import { SUGGESTING_FIELD } from '../../lexicon/dom';
import type { TypingPlan } from '../../page/frame-acting';
import { failure, ok, type Result } from '../../result';
import { foldSeparators } from '../../text/fold';
import { isSensitive, markSensitive, shownValueOf } from '../field-values';
import { overlaps } from '../geometry';
import { isEditorProxy } from '../hidden-fields';
import { controlOf } from '../labels';
import { describeBriefly, nameOf } from '../names';
import { isEditable } from '../roles';
import {
  attributeOf,
  closest,
  contains,
  descendantsOf,
  focusedElement,
  isConnected,
  lineageOf,
  queryAll,
  rectOf,
} from '../tree';
import { isRendered } from '../visibility';
import { formatOf, toInputValue } from './typed-values';

type TextControl = HTMLInputElement | HTMLTextAreaElement;

const SUGGESTING =
  '[type=search],[role=searchbox],[role=combobox],[role=search],search,[aria-autocomplete],[aria-haspopup],[list]';
/** The parts of a code, card or phone number are at most this long. */
const BOX_LENGTH = 6;

function isTextControl(element: Element | null): element is TextControl {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** The field that an index stands for: itself, its label's, or the only one inside it. */
export function fieldOf(element: Element): HTMLElement | undefined {
  const own = controlOf(element);
  if (own && isEditable(own)) return own as HTMLElement;
  const inner = [...descendantsOf(element, isRendered)].filter(isEditable);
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

function setWhole(input: HTMLInputElement, text: string, format: string, name: string): Result<TypingPlan> {
  const value = toInputValue(input.type, text.trim());
  const trial = Object.assign(document.createElement('input'), { type: input.type, value });
  if (text && !(value && trial.value)) return failure('invalid', `${name} takes ${format}`);
  // Frameworks watch the property from the page's own world, so to them a value set from here is one the user gave.
  input.value = value;
  announceChange(input);
  return ok({ how: 'set' });
}

/** One `input_text`: the field that its characters may reach, and no other. */
export class Typing {
  #boxes: HTMLInputElement[] = [];
  #typedIn = new Set<HTMLInputElement>();
  #place: DOMRect;
  #isProxy = false;
  thief: string | undefined;

  constructor(
    private field: HTMLElement,
    private readonly text: string,
    private readonly hasFrames: boolean,
  ) {
    this.#place = rectOf(field);
  }

  prepare(name: string): Result<TypingPlan> {
    this.field.focus({ preventScroll: true });
    // Some pages swap the field for another, or unlock it, as it gets the focus.
    const focused = this.hasFocus();
    const { field } = this;
    if (isTextControl(field) && field.readOnly) {
      return failure('wrong_target', `${name} is read-only; click it, and choose the value in the picker that opens`);
    }
    const input = field instanceof HTMLInputElement ? field : undefined;
    const format = input && formatOf(input.type);
    if (format) return setWhole(input, this.text, format, name);
    if (!focused)
      return failure('focus_lost', `${name} gave the focus to ${this.thief}, so nothing was typed; use that instead`);
    const boxes = boxesFrom(field);
    const overflows = input && [...this.text].length > Math.max(input.maxLength, 1);
    this.#boxes = boxes.length > (input && input.maxLength > 0 ? 1 : 3) && overflows ? boxes : [];
    if (isTextControl(field)) field.select();
    else getSelection()?.selectAllChildren(field);
    const proxy = isEditorProxy(field);
    this.#isProxy = proxy;
    const lines = this.text.replace(/\r\n?/g, '\n');
    return ok({
      how: this.#boxes.length > 0 ? 'boxes' : proxy ? 'code' : isTextControl(field) ? 'keys' : 'editor',
      text: input ? lines.replace(/\n+$/, '').replace(/\s*\n\s*/g, ' ') : lines,
      hasText: proxy || Boolean(shownValueOf(field)),
      suggests: suggests(field),
      hasFrames: this.hasFrames,
    });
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
      return true;
    }
    this.thief ??= focused && focused !== document.body ? describeBriefly(focused) : 'the page';
    return false;
  }

  offer(text: string): boolean {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    const paste = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
    return this.hasFocus() && !this.field.dispatchEvent(paste);
  }

  /** Gets the next box of a code ready, for a widget that leaves moving on to the user too. */
  advance(): void {
    const at = this.#boxes.indexOf(this.field as HTMLInputElement);
    const box = this.#boxes[at];
    if (!box) return;
    if (!this.#typedIn.has(box)) box.select();
    else if (box.maxLength === 1 && box.value && this.#boxes[at + 1]) {
      this.field = this.#boxes[at + 1] as HTMLInputElement;
      this.field.focus();
      (this.field as HTMLInputElement).select();
    }
    this.#typedIn.add(this.field as HTMLInputElement);
  }

  readBack(): { value: string | undefined; garbled: boolean; remark?: string } {
    const { field, text } = this;
    if (this.#isProxy) return { value: undefined, garbled: false, remark: 'the editor shows its text in the page' };
    const filled = [...this.#typedIn];
    if (filled.length > 1 && !filled.some(isSensitive)) {
      return { value: filled.map((box) => box.value).join(''), garbled: false };
    }
    const value = shownValueOf(field);
    if (!isTextControl(field) || filled.length > 1 || formatOf(field.type)) return { value, garbled: false };
    if (field.maxLength > 0 && text.length > field.maxLength && field.value.length === field.maxLength) {
      return { value, garbled: false, remark: `the field takes only ${field.maxLength} characters` };
    }
    // A mask adds characters, and a field for tags keeps only the last.
    const [held, wanted] = [foldSeparators(field.value), foldSeparators(text)];
    return { value, garbled: !held.includes(wanted) && !wanted.endsWith(held) };
  }
}
