// What fields held before the run changed them. It is kept in the page, which outlives the worker and has the whole of a long text.
import { MASK } from '../../page/snapshot';
import type { ValueChange } from '../../page/submission';
import { differenceOf } from '../../text/difference';
import { isSensitive } from '../field-values';
import { isEditable, isField, roleOf } from '../roles';
import { rowOf } from '../rows';
import { contains, isConnected, queryAll } from '../tree';
import { isRendered } from '../visibility';
import { editorTextsOf } from './editor-texts';
import { type Entry, entryOf, framedEditorOf, framedTextOf } from './entries';

declare global {
  interface Window {
    /** In the extension's isolated world only: what this frame's editor held, for the parent that holds its form. */
    tabhandOriginal?: { runId: string; text: string };
  }
}

interface Noted {
  /** As last seen. */
  entry: Entry;
  raw: string;
  text: string;
  /** A picker is known by its box, and only while its form is read. */
  isPicker: boolean;
  rendered: boolean;
}

const FIELDS = 'input:not([type=hidden],[type=checkbox],[type=radio]),input:checked,select,textarea';
/** Fields outside the form that is acted in, which a button may fill in. */
const OTHER_FIELDS = 60;
const REMEMBERED = 3000;

export class OriginalValues {
  readonly #noted = new Map<Element, Noted>();
  #lastTarget: Element | undefined;

  constructor(private readonly runId: string) {}

  has(field: Element): boolean {
    return this.#noted.has(field);
  }

  /** Call before each action, with its target and the values of the target's form. */
  note(target: Element, entries: Entry[]): void {
    if (target === document.body && isEditable(target) && window.tabhandOriginal?.runId !== this.runId)
      window.tabhandOriginal = { runId: this.runId, text: framedTextOf(document.body) };
    const current = new Map(entries.filter(({ kind }) => kind !== 'hidden').map((entry) => [entry.element, entry]));
    const others = queryAll(document, FIELDS).values().take(OTHER_FIELDS);
    for (const field of others.filter((other) => !current.has(other) && (this.has(other) || isRendered(other)))) {
      const entry = entryOf(field);
      if (entry) current.set(field, entry);
    }
    this.#forgetOtherRecords(current);
    const gone = [...this.#noted.values()].filter(({ entry }) => !isConnected(entry.element));
    for (const { entry } of gone) this.#noted.delete(entry.element);
    for (const [element, entry] of current) {
      const known = this.#noted.get(element) ?? predecessorOf(entry, gone);
      if (!known && this.#noted.size >= REMEMBERED) continue;
      const { raw, text } = known ?? { raw: entry.raw, text: entry.raw && entry.text() };
      const isPicker = !isField(element) && entry.kind === 'text' && !framedEditorOf(element);
      this.#noted.set(element, { entry, raw, text, isPicker, rendered: isRendered(element) });
    }
    this.#lastTarget = target;
  }

  /** Filling in an empty field replaces nothing, so it is no edit. */
  editsAmong(entries: Entry[], members: Element[]): ValueChange[] {
    const listed = new Set(entries.map(({ element }) => element));
    const emptied = members.flatMap((member): Entry[] => {
      const noted = this.#noted.get(member);
      return noted?.isPicker && !listed.has(member) ? [{ ...noted.entry, raw: '', text: () => '' }] : [];
    });
    return [...entries, ...emptied].flatMap((entry) => this.#editOf(entry, entries) ?? []);
  }

  #editOf(entry: Entry, entries: Entry[]): ValueChange | undefined {
    const { element, kind, raw } = entry;
    const framed = framedEditorOf(element)?.ownerDocument.defaultView?.tabhandOriginal;
    const whole = framed?.runId === this.runId ? framed.text : editorTextsOf(element)?.first;
    const noted = whole === undefined ? this.#noted.get(element) : { raw: whole, text: whole };
    if (!noted || noted.raw === raw || kind === 'hidden' || kind === 'partial') return undefined;
    if (kind === 'toggle') return { label: entry.label(), was: noted.text, now: entry.text(), toggle: true };
    if (!noted.text) return undefined;
    const label = entry.label();
    const isChosen = (other: Entry): boolean =>
      other.kind === 'radio' && other.raw !== '' && other.name === entry.name && other.label() === label;
    const now = (kind === 'radio' ? entries.find(isChosen)?.text() : entry.text()) ?? '';
    // A field can turn out to be sensitive after its first value was noted.
    if (isSensitive(element) || now === MASK) return { label, was: MASK, now: now && MASK };
    return now === noted.text ? undefined : { label, ...differenceOf(noted.text, now) };
  }

  /** A form is often used again for another record: filled in while it is closed, or by a click on a row. */
  #forgetOtherRecords(current: Map<Element, Entry>): void {
    const last = this.#lastTarget;
    const changed = [...current].flatMap(([element, { raw }]) => {
      const noted = this.#noted.get(element);
      return noted && noted.entry.raw !== raw ? [noted] : [];
    });
    const isOnRow = (target: Element): boolean =>
      !isField(target) &&
      /^(link|row|button|treeitem|)$/.test(roleOf(target)) &&
      (roleOf(target) !== 'button' || rowOf(target) !== undefined);
    const texts = changed.filter(({ entry, isPicker }) => entry.kind === 'text' && !isPicker);
    const form = (texts[0]?.entry.element as HTMLInputElement | undefined)?.form;
    const opensRecord = texts.length > 1 && last && isOnRow(last) && !(form && contains(form, last));
    for (const { entry, rendered } of changed) {
      const wasClosed = !rendered && isRendered(entry.element);
      if (opensRecord || wasClosed) this.#noted.delete(entry.element);
    }
  }
}

/** A page that draws its form anew leaves the old field with the value that the new one has. */
function predecessorOf(entry: Entry, gone: Noted[]): Noted | undefined {
  return gone.find(
    ({ entry: old }) =>
      entry.name !== '' && old.name === entry.name && entry.kind === 'text' && entryOf(old.element)?.raw === entry.raw,
  );
}
