// Follows a secret as it is typed: into which fields it goes, and whether they take all of it.
import type { SecretPlace } from '../../page/keys';
import { holdsWhole, isPartOf, type SecretText } from '../../page/typed-secret';
import { foldSeparators } from '../../text/fold';
import { FieldEditor } from '../editing/field-editor';
import { isEditorProxy } from '../hidden-fields';
import { isEditable, isTextControl } from '../roles';
import {
  fieldsWith,
  holdsSecret,
  markSecret,
  noteOverwritten,
  reviewMarks,
  startSecret,
  TEXT_FIELDS,
  type TypedSecret,
  textIn,
} from '../secret-marks';
import { focusedElement, matches, queryAll, rootOf, textContentOf } from '../tree';
import { isRendered } from '../visibility';

let beforeLeaving = (): void => {};

/** The page may send a form and be gone before the worker next calls. */
export function onLeavingWithSecret(listener: () => void): void {
  beforeLeaving = listener;
}

let latest: SecretTyping | undefined;

function hearInput(event: Event): void {
  const field = focusedElement();
  if (field && event.isTrusted && event instanceof InputEvent && event.data) noteOverwritten(field, event.data);
  reviewMarks();
}

function hearLeaving(): void {
  latest?.markSpills();
  beforeLeaving();
}

/** Many pages format or split a value when the focus leaves its field. */
function hearBlur(): void {
  latest?.markSpills();
  reviewMarks();
  if (latest?.isOver) latest = undefined;
}

/** Differs when the value does, and needs no layout. */
function contentOf(field: Element): string {
  return isTextControl(field) ? field.value : (textContentOf(field) ?? '');
}

export class SecretTyping {
  readonly #typed: TypedSecret;
  readonly #roots: Set<ParentNode>;
  readonly #before: Map<Element, string>;

  constructor(field: Element, text: SecretText) {
    this.#typed = startSecret(text);
    this.#roots = new Set([document, rootOf(field)]);
    this.#before = new Map(this.#fields().map((other) => [other, contentOf(other)]));
    this.mark(field);
    latest = this;
    // Before the page's own listeners, which may empty the field, and after them, which may change its value.
    for (const capture of [true, false]) addEventListener('input', hearInput, capture);
    addEventListener('focusout', hearBlur);
    addEventListener('formdata', hearLeaving, true);
    navigation.addEventListener('navigate', hearLeaving);
  }

  get isOver(): boolean {
    return !this.#typed.isBeingTyped;
  }

  get written(): string {
    return this.#typed.written;
  }

  mark(field: Element): void {
    if (!fieldsWith(this.#typed).includes(field)) markSecret(field, this.#typed);
  }

  /** Marks the other fields that the page has put the secret in, or a part of it. */
  markSpills(): void {
    const { secret } = this.#typed;
    const gist = foldSeparators(secret);
    for (const field of this.#fields()) {
      const content = contentOf(field);
      if (content === this.#before.get(field)) continue;
      if (isPartOf(content, secret) || (gist && foldSeparators(content).includes(gist))) this.mark(field);
    }
  }

  /** Whether the field holds all of the text, alone or with the boxes that follow it. */
  isWholeIn(field: Element): boolean {
    const { text } = this.#typed;
    const boxes = fieldsWith(this.#typed).filter((box) => isRendered(box));
    if (holdsWhole(text, textIn(field))) return true;
    return boxes.length > 1 && holdsWhole(text.replace(/[\s-]/g, ''), boxes.map(textIn).join(''));
  }

  end(): void {
    this.markSpills();
    this.#typed.isBeingTyped = false;
    reviewMarks();
  }

  #fields(): Element[] {
    const all = [...this.#roots].flatMap((root) => [...queryAll(root, TEXT_FIELDS)]);
    return all.filter((field) => isEditable(field) || matches(field, '[type=hidden]'));
  }
}

/** Where a key would land in the field, if that holds a secret. */
export function placeInSecret(field: Element | null): SecretPlace | undefined {
  if (!(field instanceof HTMLElement) || !holdsSecret(field)) return undefined;
  // A code editor tells its selection only in answer to keys.
  if (isEditorProxy(field)) return 'inside';
  const { text, selection } = new FieldEditor(field).readShown();
  if (selection.start === 0 && selection.end === text.length) return 'all';
  return field instanceof HTMLInputElement || selection.start === text.length ? 'end' : 'inside';
}
