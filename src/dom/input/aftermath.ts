import type { Findings } from '../../page/frame-acting';
import { shownValueOf } from '../field-values';
import { middleOf } from '../geometry';
import type { PageObserver, Subscriber } from '../observer';
import { isEditable, isTextControl, roleOf } from '../roles';
import { contains, descendantsOf, focusedElement, isConnected, matches, parentOf, rectOf } from '../tree';
import { isRendered } from '../visibility';
import { Copies } from './copies';
import { FieldChanges } from './field-changes';
import { Removals } from './removals';

const NEIGHBOURS_WATCHED = 40;

/** Differs when the selection does. A click leaves a caret in any text, so only a field's caret counts. */
function selectionNow(): unknown[] {
  const [focused, selection] = [focusedElement(), getSelection()];
  if (isTextControl(focused)) return [focused.selectionStart, focused.selectionEnd];
  if (!selection || (selection.isCollapsed && !(focused && isEditable(focused)))) return [null, null];
  return [selection.anchorNode, selection.anchorOffset, selection.focusNode, selection.focusOffset];
}

function isOnCanvas(subject: Element): boolean {
  const { x, y } = middleOf(rectOf(subject));
  return [subject, ...document.elementsFromPoint(x, y)].some((layer) => matches(layer, 'canvas'));
}

/** How things stood when an action first touched a frame, and so what the action has done beyond its target. */
export class Aftermath implements Subscriber {
  readonly #fields: FieldChanges;
  readonly #removals: Removals;
  readonly #copies = new Copies();
  readonly #focused = focusedElement();
  readonly #selection = selectionNow();
  /** Whether each element around the target was shown. `:hover` and `:focus` change that with no mutation. */
  readonly #neighbours: [Element, boolean][];
  /** The fields that the action's own keys went into. */
  readonly #typedIn = new Set<Element>();
  #fileInput: HTMLInputElement | undefined;

  constructor(
    private readonly observer: PageObserver,
    private readonly subject: Element | null,
  ) {
    this.#fields = new FieldChanges([document, ...observer.shadowRoots()]);
    this.#removals = new Removals(subject);
    const around = subject ? descendantsOf(parentOf(subject) ?? subject).take(NEIGHBOURS_WATCHED) : [];
    this.#neighbours = [...around].map((element) => [element, isRendered(element)]);
    observer.subscribe(this);
  }

  onMutation(record: MutationRecord, element: Element): void {
    if (!this.observer.changesUnprompted(element)) this.#removals.onMutation(record, element);
  }

  onEvent(event: Event): void {
    const { type, target } = event;
    this.#removals.onEvent(event);
    if (type === 'input' && target instanceof Element && target === focusedElement()) this.#typedIn.add(target);
    if (type === 'change' && target instanceof HTMLInputElement && target.type === 'file') this.#fileInput = target;
  }

  /** The names of the files that the input which was given one holds now. */
  heldFiles(): string | undefined {
    return this.#fileInput && isConnected(this.#fileInput) ? shownValueOf(this.#fileInput) : undefined;
  }

  /** `typing` says that what was typed is read back elsewhere, and `changed` that the page has plainly changed. */
  async findings(typing: boolean, changed: boolean): Promise<Findings> {
    const copied = await this.#copies.text();
    const told = [this.subject ?? [], this.#fileInput ?? [], typing ? [...this.#typedIn] : []].flat();
    return {
      ...this.#fields.list(told),
      removed: this.#removals.list(),
      copied,
      focus: this.#focus(),
      slight: changed ? undefined : this.#slightChange(),
    };
  }

  stop(): void {
    this.#copies.stop();
    this.observer.unsubscribe(this);
  }

  #focus(): Findings['focus'] {
    const focused = focusedElement();
    if (!focused) return undefined;
    const isKept = focused === this.subject || focused === this.#focused;
    if (isEditable(focused)) return isKept ? 'same_field' : 'field';
    return !isKept && /^(button|link|menuitem)$/.test(roleOf(focused)) ? 'button' : undefined;
  }

  #slightChange(): Findings['slight'] {
    const { subject } = this;
    const focused = focusedElement();
    if (this.#neighbours.some(([element, shown]) => isRendered(element) !== shown)) return 'style';
    if (isOnCanvas(subject ?? document.documentElement)) return 'canvas';
    const isPressed = subject && focused && (contains(subject, focused) || contains(focused, subject));
    if (focused !== this.#focused) return isPressed || focused === document.body ? undefined : 'focus';
    return selectionNow().some((part, at) => part !== this.#selection[at]) ? 'selection' : undefined;
  }
}
