import type { ElementInfo } from '../../page/element-info';
import type { FormValue, Submission } from '../../page/submission';
import { hashText, truncate } from '../../text';
import { formMembersOf } from '../form-info';
import { type PageObserver, restlessUntil } from '../observer';
import { isEditable } from '../roles';
import { attributeOf } from '../tree';
import { type Entry, entriesOf, looksLikeToken } from './entries';
import { OriginalValues } from './original-values';
import { selectionFor } from './selected-rows';

const LISTED = { shown: 60, hidden: 40 };
const VALUE_LENGTH = { shown: 2000, hidden: 200 };

/** Reads what an action on a control would send or affect. */
export class SubmissionReader {
  readonly #originals: OriginalValues;
  /** Values are told apart by a serial number, since the hash of a short PIN would give it away. */
  readonly #versions = new Map<string, number>();

  constructor(
    runId: string,
    private readonly observer: PageObserver,
  ) {
    this.#originals = new OriginalValues(runId);
  }

  read(control: Element): Pick<ElementInfo, 'selection' | 'submission'> {
    const inForm = formMembersOf(control);
    const members = inForm.includes(control) ? inForm : [control, ...inForm];
    const entries = entriesOf(members, (field) => this.#originals.has(field));
    this.#originals.note(control, entries);
    const roots = [document, ...this.observer.shadowRoots()];
    const { selection, boxes } =
      isEditable(control) && inForm.length === 0
        ? { selection: undefined, boxes: new Set() }
        : selectionFor(control, roots);
    const own = entries.filter(({ element }) => !boxes.has(element));
    const submission = {
      ...this.#valuesOf(own),
      edits: this.#originals.editsAmong(own, members).slice(0, LISTED.shown),
    };
    return { selection, submission };
  }

  #valuesOf(entries: Entry[]): Omit<Submission, 'edits'> {
    const filled = entries.filter(({ raw }) => raw !== '');
    const { shown = [], hidden = [] } = Object.groupBy(filled, ({ kind }) => (kind === 'hidden' ? kind : 'shown'));
    // Ticked boxes must not crowd out what was written.
    const ranked = shown.toSorted((a, b) => Number(a.kind === 'toggle') - Number(b.kind === 'toggle'));
    const listed = new Set([...ranked.slice(0, LISTED.shown), ...hidden.slice(0, LISTED.hidden)]);
    const rest = filled.filter((entry) => !listed.has(entry));
    const uses = new Map<string, number>();
    const values = filled.flatMap((entry) => (listed.has(entry) ? this.#valueOf(entry, uses) : []));
    const unlisted = {
      shown: Math.max(0, shown.length - LISTED.shown),
      hidden: Math.max(0, hidden.length - LISTED.hidden),
      version: this.#versionOf(JSON.stringify(rest.map(({ name, raw }) => [name, raw]))),
    };
    return { values, unlisted };
  }

  #valueOf(entry: Entry, uses: Map<string, number>): FormValue {
    const { element, name, raw, kind } = entry;
    const [label, text, hidden] = [entry.label(), entry.text(), kind === 'hidden'];
    const id = [hidden, name || label, kind === 'toggle' ? attributeOf(element, 'value') : ''].join();
    uses.set(id, (uses.get(id) ?? 0) + 1);
    const value = truncate(text, VALUE_LENGTH[hidden ? 'hidden' : 'shown']);
    const rhythm = hidden ? this.observer.rhythmOf(element) : undefined;
    return {
      id: hashText(`${id} ${uses.get(id)}`),
      label,
      value,
      version: this.#versionOf(raw),
      ...(value !== text && { length: text.length }),
      ...(kind === 'partial' && { partial: true }),
      ...(kind === 'toggle' && { toggle: true }),
      ...(hidden && {
        hidden,
        opaque: looksLikeToken(raw),
        restless: rhythm && restlessUntil(rhythm) > performance.now(),
      }),
    };
  }

  #versionOf(raw: string): number {
    const hash = hashText(raw);
    if (!this.#versions.has(hash)) this.#versions.set(hash, this.#versions.size);
    return this.#versions.get(hash) as number;
  }
}
