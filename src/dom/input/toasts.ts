import { BUSY_MESSAGE } from '../../lexicon/dom';
import { seenTextOf, textOf } from '../text-of';
import { closest, contains, isConnected, matches, parentOf, queryAll, textContentOf } from '../tree';
import { isRendered } from '../visibility';

const LIVE =
  '[role=alert],[role=status],[aria-live=polite],[aria-live=assertive],[class*=toast i],[class*=snackbar i],[id*=toast i]';
const INTERACTIVE = 'input,select,textarea,[contenteditable],[role=option],[role^=menuitem],[role=dialog],dialog';
const SPINNER =
  '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),[class*=spinner i],[class*=skeleton i],[class*=loading i]';
const MAX_LENGTH = 200;
const MAX_NOTES = 30;
const MAX_TOASTS = 3;

export function isWaitingSign(element: Element): boolean {
  if (!isConnected(element) || !isRendered(element)) return false;
  return (matches(element, SPINNER) && !isNumberSpinner(element)) || BUSY_MESSAGE.test(textOf(element, 60));
}

/** A number field with arrows is called a spinner too. */
function isNumberSpinner(element: Element): boolean {
  return [element, parentOf(element)].some(
    (box) => box && matches(box, '[class*=spinner i]') && queryAll(box, '[role=spinbutton],[type=number]').length > 0,
  );
}

interface Note {
  element: Element;
  parent: Element | null;
  /** A message by its markup or its place, which is news even while it is still up. */
  announced: boolean;
}

export function isInLiveRegion(element: Element): boolean {
  return Element.prototype.closest.call(element, LIVE) !== null;
}

function isMessage(element: Element): boolean {
  if (closest(element, LIVE)) return true;
  return getComputedStyle(element).position === 'fixed' && queryAll(element, 'a,button').length < 2;
}

/** Short texts that appeared, kept because they may be gone before the page is read. */
export class Toasts {
  #notes = new Map<string, Note>();
  /** Messages that could not be read when they came, as while they fade or slide in. */
  #unread = new Set<Element>();

  /** `written` is false when only the element's attributes changed, which may have revealed a message. */
  note(changed: Element, written: boolean): void {
    if (!written && !matches(changed, LIVE)) return;
    const element = queryAll(changed, '[role=alert],[role=status]')[0] ?? changed;
    if (this.#notes.size >= MAX_NOTES || (textContentOf(element)?.length ?? 0) > MAX_LENGTH * 5) return;
    if (!isConnected(element) || !isRendered(element) || closest(element, '[contenteditable],textarea,[role=listbox]'))
      return;
    const text = seenTextOf(element, MAX_LENGTH + 1);
    if (text) this.#unread.delete(element);
    else if (this.#unread.size < MAX_NOTES && textOf(element, 1)) this.#unread.add(element);
    if (text.length > MAX_LENGTH || !/\p{L}{2}/u.test(text) || BUSY_MESSAGE.test(text)) return;
    if (matches(element, INTERACTIVE) || queryAll(element, INTERACTIVE).length > 0) return;
    const parent = parentOf(element);
    // Text that makes way for other text was redrawn, not withdrawn.
    for (const [old, note] of this.#notes) {
      const redrawn =
        !note.announced &&
        !isConnected(note.element) &&
        !!parent &&
        (contains(parent, note.parent) || !note.parent?.isConnected);
      if (note.element === element || redrawn) this.#notes.delete(old);
    }
    this.#notes.set(text, { element, parent, announced: isMessage(element) });
  }

  /** Reads again the unread messages that a change to an element may have revealed, or without one, all of them. */
  recheck(changed?: Element): void {
    for (const element of [...this.#unread]) {
      if (!changed || contains(changed, element) || contains(element, changed)) this.note(element, true);
    }
  }

  /** Drops what the model has seen on the page or never needs to, and keeps the messages that came and went. */
  keepMissed(): void {
    this.#unread.clear();
    for (const [text, note] of this.#notes) if (!note.announced || !isGone(text, note)) this.#notes.delete(text);
  }

  clear(): void {
    this.#notes.clear();
    this.#unread.clear();
  }

  list(transientToo: boolean): string[] {
    this.recheck();
    const texts = [...this.#notes]
      .filter(([text, note]) => note.announced || (transientToo && isGone(text, note)))
      .map(([text]) => text);
    return texts.filter((text) => !texts.some((other) => other !== text && other.includes(text))).slice(-MAX_TOASTS);
  }
}

function isGone(text: string, { element }: Note): boolean {
  return !isConnected(element) || !seenTextOf(element, MAX_LENGTH).includes(text);
}
