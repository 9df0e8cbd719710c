// The numbers that CSS counts out. No API tells them, so they are counted again here.
import { viewportBox } from '../geometry';
import { perTask } from '../per-task';
import { attributeOf, childrenOf, closest, DEEPEST, hasBox, lineageOf, rectOf } from '../tree';

export type Pseudo = '::before' | '::after' | '::marker';

/** A step counts through no more elements to reach one that is on screen. Further in, the number is left out. */
const COUNTED_FOR_A_STEP = 1500;
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

function roman(number: number): string {
  const [letters = '', worth = number] = ROMAN.find(([, value]) => value <= number) ?? [];
  return letters && letters + roman(number - worth);
}

function alphabetic(number: number): string {
  return number < 1 ? '' : alphabetic(Math.floor((number - 1) / 26)) + String.fromCharCode(97 + ((number - 1) % 26));
}

/** Empty for the styles that draw a bullet. Those of other scripts get Western digits. */
export function formatCount(number: number, style: string): string {
  if (/^(none|disc|circle|square|disclosure|")/.test(style)) return '';
  if (style === 'decimal-leading-zero') return String(number).padStart(2, '0');
  const spell = style.endsWith('-roman') ? roman : /-(alpha|latin)$/.test(style) ? alphabetic : undefined;
  const text = spell && number > 0 && number < 4000 ? spell(number) : String(number);
  return style.startsWith('upper-') ? text.toUpperCase() : text;
}

const LISTS = 'ol,ul,menu';

function numberIn(element: Element, name: string): number | undefined {
  const number = Number.parseInt(attributeOf(element, name) ?? '', 10);
  return Number.isNaN(number) ? undefined : number;
}

function* numberedItemsOf(list: Element): Generator<[Element, number]> {
  const items = (): IteratorObject<Element> =>
    Iterator.from(list.getElementsByTagName('li')).filter((item) => item.closest(LISTS) === list && hasBox(item));
  const step = attributeOf(list, 'reversed') === null ? 1 : -1;
  let last = (numberIn(list, 'start') ?? (step > 0 ? 1 : [...items()].length)) - step;
  for (const item of items()) {
    last = numberIn(item, 'value') ?? last + step;
    yield [item, last];
  }
}

const numberingOf = perTask((list: Element) => ({ known: new Map<Element, number>(), rest: numberedItemsOf(list) }));

/** The number of the list item that the element is, or is in. A list is counted only as far as it is asked for. */
export function ordinalOf(element: Element): number | undefined {
  const item = closest(element, 'li');
  const list = item?.closest(LISTS);
  if (!item || !list) return undefined;
  const { known, rest } = numberingOf(list);
  while (!known.has(item)) {
    const { done, value } = rest.next();
    if (done) break;
    known.set(...value);
  }
  return known.get(item);
}

/** What a property such as `counter-reset: a 0 b 3` says of one counter. */
function amountIn(property: string, name: string): number | undefined {
  const words = property.split(' ');
  return words.includes(name) ? Number(words[words.indexOf(name) + 1]) : undefined;
}

/** One counter, followed through a subtree as far as it has been asked for. */
class Count {
  /** The counters of this name that are open, outermost first, each with the element at whose end it closes. */
  readonly #open: { value: number; within: Element | null }[] = [];
  readonly #values = new Map<Element, Partial<Record<Pseudo, number[]>>>();
  readonly #progress: Generator<void>;

  constructor(
    root: Element,
    private readonly name: string,
  ) {
    this.#progress = this.#follow(root, null, 0);
  }

  valuesAt(element: Element, pseudo: Pseudo): number[] | undefined {
    let left = rectOf(element).top < viewportBox().bottom ? COUNTED_FOR_A_STEP : Infinity;
    while (!this.#values.get(element)?.[pseudo] && !this.#progress.next().done) {
      if (--left < 0) this.#progress.return(undefined);
    }
    return this.#values.get(element)?.[pseudo];
  }

  #apply(style: CSSStyleDeclaration, within: Element | null): void {
    const [reset, increment, set] = [style.counterReset, style.counterIncrement, style.counterSet].map((property) =>
      amountIn(property, this.name),
    );
    if (reset !== undefined && this.#open.at(-1)?.within === within) this.#open.pop();
    if (reset !== undefined || (this.#open.length === 0 && (increment ?? set) !== undefined))
      this.#open.push({ value: reset ?? 0, within });
    const counter = this.#open.at(-1);
    if (counter) counter.value = set ?? counter.value + (increment ?? 0);
  }

  #note(element: Element, pseudo: Pseudo): void {
    const style = pseudo === '::marker' ? undefined : getComputedStyle(element, pseudo);
    if (style && style.content !== 'none' && style.display !== 'none') this.#apply(style, element);
    const values = this.#open.length > 0 ? this.#open.map(({ value }) => value) : [0];
    this.#values.set(element, { ...this.#values.get(element), [pseudo]: values });
  }

  *#follow(element: Element, parent: Element | null, depth: number): Generator<void> {
    const style = getComputedStyle(element);
    if (style.display === 'none' || depth > DEEPEST) return;
    this.#apply(style, parent);
    this.#note(element, '::marker');
    this.#note(element, '::before');
    yield;
    for (const child of childrenOf(element))
      if (child instanceof Element) yield* this.#follow(child, element, depth + 1);
    this.#note(element, '::after');
    while (this.#open.at(-1)?.within === element) this.#open.pop();
  }
}

const countsIn = perTask((_root: Element) => new Map<string, Count>());

/** The values of a counter at a pseudo-element: the innermost alone, or if `nested`, all from the outermost. */
export function counterAt(element: Element, pseudo: Pseudo, name: string, nested: boolean): number[] {
  const lineage = [...lineageOf(element)];
  const boxes =
    name === 'list-item'
      ? lineage.filter((box) => box instanceof HTMLLIElement)
      : lineage.filter((box) => amountIn(getComputedStyle(box).counterReset, name) !== undefined);
  let values: number[];
  if (name === 'list-item') values = boxes.toReversed().flatMap((item) => ordinalOf(item) ?? []);
  else {
    const root = boxes.at(nested ? -1 : 0) ?? document.documentElement;
    const count = countsIn(root).get(name) ?? new Count(root, name);
    countsIn(root).set(name, count);
    values = count.valuesAt(element, pseudo) ?? [];
  }
  return nested ? values : values.slice(-1);
}
