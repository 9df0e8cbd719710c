import type { Effects } from '../../page/effects';
import { withoutTimes } from '../../text/volatile';
import { drawsOnlyPart } from '../editing/drawn-lines';
import { editorBoxOf } from '../hidden-fields';
import type { Subscriber } from '../observer';
import { DIALOGS, isEditable, isField } from '../roles';
import { duplicatesOf, ROWS } from '../rows';
import {
  attributeOf,
  closest,
  contains,
  isConnected,
  lineageOf,
  matches,
  ownChildrenOf,
  queryAll,
  scrollHeightOf,
  tagOf,
  textContentOf,
} from '../tree';
import { isRendered } from '../visibility';
import { overlays } from './popups';

const BLOCKS = 'p,h1,h2,h3,h4,h5,h6,blockquote,pre,figure';
const UNITS = `${ROWS},${BLOCKS}`;
const BOXES = 'div,section,details,fieldset';
const CHOICES = '[role=menu],[role=toolbar],[role=tooltip],[role=alert],[role=status],[role=tree],select';
/** What was not shown, or is only there for a while. */
const NO_CONTENT = `${CHOICES},${DIALOGS},[role=listbox]:not(table),[role^=menuitem],[popover],[hidden],[aria-hidden=true],[style*="display: none"],[style*="display:none"]`;
const MAX_TRACKED = 5000;

/** Menus and suggestions that an action brought up. Once they are off the page, no style tells what they were. */
const popups = new WeakSet<Element>();

export function notePopups(elements: Element[]): void {
  for (const element of elements) popups.add(element);
}

/** The rows or paragraphs in an element, or else the element itself if it is a box. */
function unitsIn(element: Element): Element[] {
  if (matches(element, NO_CONTENT) || popups.has(element)) return [];
  const inner = matches(element, UNITS) ? [] : [...queryAll(element, UNITS)];
  const isOutermost = (unit: Element): boolean =>
    lineageOf(unit).find(
      (box) => box === element || matches(box, box === unit ? NO_CONTENT : `${UNITS},${NO_CONTENT}`),
    ) === element;
  const units = inner.length > 0 ? inner.filter(isOutermost) : matches(element, `${UNITS},${BOXES}`) ? [element] : [];
  return units.filter((unit) => textContentOf(unit)?.trim() || queryAll(unit, 'img,input').length > 0);
}

/** The same for a row and for its copy that a framework draws in its place. */
function likenessOf(unit: Element): string {
  return withoutTimes(textContentOf(unit)?.slice(0, 300) ?? '').replace(/\s+/g, '');
}

/** Counts the content that one action takes off the page. No text is given, since it may never have been visible. */
export class Removals implements Subscriber {
  /** Each element that was taken out, and its parent then. */
  readonly #removed = new Map<Element, Element>();
  readonly #added = new Set<Element>();
  readonly #hidden = new Set<Element>();
  readonly #scrolled = new Set<Element>();
  readonly #heights = new Map<Element, number>();
  /** An editor that draws only some of its lines, whose number says nothing of its text. */
  readonly #codeEditor: Element | undefined;
  #counted: Pick<Effects, 'removed'> | undefined;

  constructor(private readonly subject: Element | null) {
    if (subject && isEditable(subject))
      this.#codeEditor = editorBoxOf(subject) ?? (drawsOnlyPart(subject) ? subject : undefined);
    for (const box of lineageOf(subject)) this.#heights.set(box, scrollHeightOf(box));
    notePopups([...lineageOf(subject)].filter((box) => overlays(box) && !matches(box, ROWS) && !isEditable(box)));
  }

  onMutation({ attributeName, oldValue, addedNodes, removedNodes }: MutationRecord, element: Element): void {
    if (this.#removed.size + this.#added.size + this.#hidden.size > MAX_TRACKED) return;
    if (!attributeName || matches(element, ROWS)) this.#counted = undefined;
    const wasShown =
      attributeName === 'hidden' ? oldValue === null : attributeName === 'style' && !oldValue?.includes('none');
    if (wasShown && matches(element, ROWS)) this.#hidden.add(element);
    for (const node of removedNodes)
      if (node instanceof Element && !this.#added.has(node)) this.#removed.set(node, element);
    for (const node of addedNodes) if (node instanceof Element && !this.#removed.has(node)) this.#added.add(node);
  }

  onEvent({ type, target }: Event): void {
    const region = target instanceof Element ? target : document.scrollingElement;
    if (type !== 'scroll' || !region) return;
    this.#scrolled.add(region);
    this.#counted = undefined;
  }

  /** A frame reports many times while it settles, and a long list takes a while to count. */
  list(): Effects['removed'] {
    this.#counted ??= { removed: this.#count() };
    return this.#counted.removed;
  }

  #count(): Effects['removed'] {
    const taken = [...this.#removed].filter(([element, parent]) => !isConnected(element) && this.#showsContent(parent));
    const units = taken.flatMap(([element, parent]) => unitsIn(element).map((unit) => ({ unit, element, parent })));
    if (units.length === 0) return this.#listHidden();
    const added = Map.groupBy(new Set([...this.#added].filter(isConnected).flatMap(unitsIn)), likenessOf);
    const lost = units.filter(({ unit }) => !added.get(likenessOf(unit))?.pop());
    const rows = lost.filter(({ unit }) => matches(unit, ROWS));
    const inEditor = lost.some(({ parent }) => parent instanceof HTMLElement && parent.isContentEditable);
    const areRows = rows.length > 0 && (!inEditor || rows.length === lost.length);
    const gone = areRows ? rows : lost;
    const came = [...added.values()].flat().filter((unit) => !areRows || matches(unit, ROWS)).length;
    const [first] = gone;
    // As many came as went: the content was redrawn or paged. And a lone box is a hint, unless it was acted in or one of a list.
    if (!first || gone.length <= came) return undefined;
    const { subject } = this;
    const isItem = areRows || inEditor || contains(first.element, subject) || hasLikeIn(first.parent, first.element);
    if (gone.length - came === 1 && !isItem) return undefined;
    const others = subject !== null && isEditable(subject) && isConnected(subject) && !contains(subject, first.parent);
    return {
      count: gone.length,
      unit: areRows ? 'row' : 'block',
      others: (others && !areRows) || undefined,
      added: came || undefined,
    };
  }

  #listHidden(): Effects['removed'] {
    const isPutAway = (row: Element): boolean =>
      !this.#added.has(row) &&
      !isRendered(row) &&
      !popups.has(row) &&
      row.parentElement !== null &&
      this.#showsContent(row.parentElement);
    const count = [...this.#hidden].filter(isPutAway).length;
    return count > 0 ? { count, unit: 'row', hidden: true } : undefined;
  }

  /** A list of mails may be a listbox too. */
  #isDropdown(list: Element | undefined): boolean {
    if (!list || tagOf(list) === 'table') return false;
    return (this.subject !== null && isField(this.subject)) || lineageOf(list).take(4).some(overlays);
  }

  /** A list that draws only what is in view drops rows as it scrolls, and stays as long as it was. */
  #showsContent(parent: Element): boolean {
    const isPassing = (region: Element): boolean =>
      contains(region, parent) && scrollHeightOf(region) >= (this.#heights.get(region) ?? 0);
    return (
      isConnected(parent) &&
      isRendered(parent) &&
      !closest(parent, `${CHOICES},[aria-hidden=true]`) &&
      !(this.#codeEditor && contains(this.#codeEditor, parent)) &&
      !this.#isDropdown(closest(parent, '[role=listbox]')) &&
      ![...this.#scrolled].some(isPassing)
    );
  }
}

/** Whether what is left in `parent` is made from the same template as `element`. */
function hasLikeIn(parent: Element, element: Element): boolean {
  const template = (one: Element): string => `${tagOf(one)} ${attributeOf(one, 'class')?.trim().split(' ')[0]}`;
  const like = [...ownChildrenOf(parent)].find((child) => template(child) === template(element));
  return like !== undefined && (attributeOf(like, 'class') !== null || duplicatesOf(like, 1).length > 0);
}
