import { goneMessage } from '../page/frame-reading';
import { failure, ok, type Result } from '../result';
import { quote } from '../text';
import { type Identity, identityOf, type RowTexts, seemsUnchanged, standsForSame } from './identity';
import { shownNameOf } from './names';
import { rowOf } from './rows';
import { seenTextOf } from './text-of';
import { contains, isConnected } from './tree';

interface Entry {
  element: WeakRef<Element>;
  /** Absent for what has no meaning to lose, such as a scrollable region. */
  identity: Identity | undefined;
  /** The number of edits that the run had made when the identity was taken. */
  edits: number;
}

const REMEMBERED_EDITS = 20;

/** The live element behind each index of one frame. */
export class Registry {
  #entries = new Map<number, Entry>();
  #indexes = new WeakMap<Element, number>();
  #surfaces = new WeakMap<Element, Element>();
  #recentlyEdited: WeakRef<Element>[] = [];
  #sweepAt = 500;
  /** How often the run has acted in this frame. */
  edits = 0;
  highestIndex = 0;

  /** The element, unless it is gone or has come to stand for something else. */
  resolve(index: number): Result<Element> {
    const entry = this.#entries.get(index);
    const element = entry?.element.deref();
    if (!entry || !element || !isConnected(element)) return failure('gone', goneMessage(`[${index}]`));
    if (this.#indexes.get(element) === index && this.#holds(entry, element)) return ok(element);
    // The next map gives it a new index.
    if (this.#indexes.get(element) === index) this.#indexes.delete(element);
    const row = rowOf(element);
    const now = quote(`${shownNameOf(element)} ${row ? seenTextOf(row) : ''}`.trim(), 80);
    return failure(
      'replaced',
      `[${index}] has changed and now stands for something else (${now}); use an index from the current state`,
    );
  }

  /** The element's index, if it has one and still stands for the same. */
  indexOf(element: Element, rows?: RowTexts, shown = false): number | undefined {
    const index = this.#indexes.get(element);
    const entry = index === undefined ? undefined : this.#entries.get(index);
    return entry && this.#holds(entry, element, rows, shown) ? index : undefined;
  }

  /** Without asking whether it still stands for the same. */
  elementOf(index: number): Element | undefined {
    return this.#entries.get(index)?.element.deref();
  }

  has(index: number): boolean {
    return this.#entries.has(index);
  }

  add(index: number, element: Element, identity: Identity | undefined): void {
    if (this.#entries.size > this.#sweepAt) this.#sweep();
    this.#entries.set(index, { element: new WeakRef(element), identity, edits: this.edits });
    this.#indexes.set(element, index);
    this.highestIndex = Math.max(this.highestIndex, index);
  }

  /** Where a pointer should go: the label of a hidden checkbox, the child that has the handler, or the element itself. */
  surfaceOf(element: Element): Element {
    const surface = this.#surfaces.get(element);
    return surface && isConnected(surface) ? surface : element;
  }

  setSurface(element: Element, surface: Element | undefined): void {
    if (surface) this.#surfaces.set(element, surface);
    else this.#surfaces.delete(element);
  }

  /** Call before acting on an element, so that what the action does to it or its row is not taken for recycling. */
  noteActed(element: Element): void {
    this.edits++;
    this.#recentlyEdited = [new WeakRef(element), ...this.#recentlyEdited].slice(0, REMEMBERED_EDITS);
  }

  #holds(entry: Entry, element: Element, rows?: RowTexts, shown = false): boolean {
    if (!entry.identity) return true;
    if (shown && seemsUnchanged(element, entry.identity)) {
      entry.edits = this.edits;
      return true;
    }
    const now = identityOf(element, rows, entry.identity);
    const edited = (box: Element): boolean =>
      this.#recentlyEdited.slice(0, this.edits - entry.edits).some((ref) => contains(box, ref.deref() ?? null));
    if (!standsForSame(element, entry.identity, now, edited)) return false;
    // Only a map shows the model the new wording, so only a map moves the point of comparison.
    if (shown) Object.assign(entry, { identity: now, edits: this.edits });
    return true;
  }

  #sweep(): void {
    for (const [index, { element: ref }] of this.#entries) {
      const element = ref.deref();
      if (!element || !isConnected(element) || this.#indexes.get(element) !== index) this.#entries.delete(index);
    }
    this.#sweepAt = this.#entries.size * 2 + 500;
  }
}
