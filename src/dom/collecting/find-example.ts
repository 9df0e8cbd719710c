// Where on the page a value that the model has read stands.
import { type ColumnExample, type FieldPattern, VALUE_SOURCES } from '../../page/collecting';
import { escapeRegExp, hasWords } from '../../text';
import { fold, foldSeparators } from '../../text/fold';
import { areaOf, intersection, viewportBox } from '../geometry';
import { perTask } from '../per-task';
import { tooltipOf } from '../reader/drawn-text';
import { attributeOf, childrenOf, descendantsOf, rectOf, tagOf } from '../tree';
import { isLikeItem, pathOf, stepTo } from './field-path';
import { isLaidOut, linkKindOf, marksOf, shownChildElementsOf, signatureOfElement } from './shapes';
import { isCell, slotsIn } from './table-cells';
import { partPatternOf } from './text-part';
import { linesOf } from './values';

const MOST_ANCHORS = 12;
const RANK = { exact: 10, list: 9, told: 7, part: 6, loose: 4 };
const NAME_BONUS = 5;

export interface Match extends Omit<FieldPattern, 'path'> {
  /** From a member of the row down to the element. */
  chain: Element[];
  score: number;
  /** The element is the first of a list of like ones. */
  isList?: boolean;
}

/** Without what the page map adds to a text. */
function unescaped(example: string): string {
  return example
    .replaceAll('<br>', ' ')
    .replaceAll('\\|', '|')
    .replace(/^\\| \(as above\)$/g, '')
    .trim();
}

/** The start of a text that was shortened. */
function startOf(example: string): string | undefined {
  return /^(.{4,}?)\s*(…|\.\.\.)$/s.exec(example)?.[1];
}

function ownTextsOf(element: Element): string[] {
  const texts = [...childrenOf(element)].flatMap((node) => (node instanceof Text ? node.data : []));
  const value =
    element instanceof HTMLSelectElement ? element.selectedOptions[0]?.label : 'value' in element && element.value;
  const told = element.hasAttributes()
    ? [attributeOf(element, 'aria-label'), attributeOf(element, 'alt'), tooltipOf(element)]
    : [];
  return [...texts, value, ...told].filter((text): text is string => typeof text === 'string' && /\S/.test(text));
}

/** For each column, a few elements that hold its example or a good part of it. A quick search, which may be wrong. */
export function anchorsOf(columns: ColumnExample[]): Element[][] {
  const keys = columns.map(({ example }) => foldSeparators(unescaped(example)));
  const hits = keys.map((): { element: Element; share: number }[] => []);
  const enter = (inner: Element): boolean => !/^(script|style|head|option)$/.test(tagOf(inner));
  for (const element of descendantsOf(document.documentElement, enter)) {
    for (const text of ownTextsOf(element).map(foldSeparators)) {
      for (const [at, key] of keys.entries()) {
        if (!key || !text) continue;
        if (text.includes(key)) hits[at]?.push({ element, share: 1 + key.length / text.length });
        else if (text.length > 1 && key.includes(text)) hits[at]?.push({ element, share: text.length / key.length });
      }
    }
  }
  return hits.map((found) => {
    const shown = found.filter(({ element }) => isLaidOut(element));
    const inView = (element: Element): number => (areaOf(intersection(rectOf(element), viewportBox())) > 0 ? 1 : 0);
    const ranked = shown
      .map(({ element, share }) => ({ element, rank: share + inView(element) }))
      .sort((a, b) => b.rank - a.rank);
    return [...new Set(ranked.map(({ element }) => element))].slice(0, MOST_ANCHORS);
  });
}

type Reading = Omit<FieldPattern, 'path'> & { text: string };

const readingsOf = perTask((element: Element): Reading[] => {
  const without = shownChildElementsOf(element).map(signatureOfElement);
  // An element with only text is read as `own`, which leaves out a badge that another row has there.
  const sources = without.length === 0 ? (['own', ...VALUE_SOURCES] as const) : VALUE_SOURCES;
  return sources
    .map(
      (source): Reading => ({
        source,
        without: source === 'own' ? without : undefined,
        text: linesOf(element, { source, without }),
      }),
    )
    .filter(({ text }) => text);
});

function matchIn(element: Element, example: string): Omit<Match, 'chain'> | undefined {
  const [wanted, start] = [fold(example), startOf(example)];
  const matches = readingsOf(element).flatMap(({ text, ...reading }): Omit<Match, 'chain'>[] => {
    const isText = /^(plain|text|own|field)$/.test(reading.source);
    const isAddress = /^@(href|src)$/.test(reading.source);
    const isWhole = fold(text) === wanted || (start !== undefined && fold(text).startsWith(fold(start)));
    if (isWhole || (isAddress && /^[/?]./.test(example) && text.endsWith(example)))
      return [{ ...reading, score: isText ? RANK.exact : reading.source === 'name' ? RANK.part : RANK.told }];
    if (isAddress || reading.source === 'name') return [];
    const cut = start && new RegExp(`${escapeRegExp(start)}.*`, 'i').exec(text)?.[0];
    const part = reading.source === 'own' && reading.without?.length ? undefined : partPatternOf(text, cut || example);
    if (part) return [{ ...reading, part, score: isText ? RANK.part : RANK.loose - 1 }];
    const bare = foldSeparators(example);
    return bare && foldSeparators(text) === bare ? [{ ...reading, score: RANK.loose }] : [];
  });
  return matches.sort((a, b) => b.score - a.score)[0];
}

/** The first of some like children that together read as the example, as tags do. */
function listIn(children: Element[], example: string): Element | undefined {
  const bare = foldSeparators(example);
  const textOf = (child: Element): string => foldSeparators(readingsOf(child)[0]?.text ?? '');
  return children.find((first) => {
    if (!textOf(first) || !bare.startsWith(textOf(first))) return false;
    if (marksOf(first).length === 0 && !/^(a|li)$/.test(tagOf(first)) && !example.includes(',')) return false;
    const step = stepTo(first, [first]);
    const items = children.filter((child) => isLikeItem(step, child));
    return items.length > 1 && items.map(textOf).join('') === bare;
  });
}

function isNamed(chain: Element[], name: string): boolean {
  const wanted = foldSeparators(name);
  return chain.some((element, depth) => {
    const parent = chain[depth - 1];
    const heading =
      parent &&
      slotsIn(parent)
        .find(({ cell }) => cell === element)
        ?.column();
    const words = marksOf(element).flatMap((mark) => mark.toLowerCase().split(/[^a-z]+/));
    return (heading && foldSeparators(heading) === wanted) || (depth > 0 && words.includes(wanted));
  });
}

/** The places below the end of `chain` that show the example, in page order. */
export function matchesOf(chain: Element[], { name, example: given }: ColumnExample): Match[] {
  const [element, example] = [chain.at(-1), unescaped(given)];
  if (!element) return [];
  const slots = slotsIn(element);
  const cells = slots.flatMap(({ cell, from }) => (cell && from !== 'side' ? cell : []));
  const children = cells.length > 0 ? cells : tagOf(element) === 'svg' ? [] : shownChildElementsOf(element);
  if (!example) {
    const cell = slots.find(({ column }) => column() && foldSeparators(column()) === foldSeparators(name))?.cell;
    return cell ? [{ chain: [...chain, cell], source: 'plain', score: RANK.exact }] : [];
  }
  const inner = children.flatMap((child) => matchesOf([...chain, child], { name, example: given }));
  const bonus = (to: Element[]): number => (isNamed(to, name) ? NAME_BONUS : 0);
  const first = cells.length > 0 ? undefined : listIn(children, example);
  if (first)
    return [{ chain: [...chain, first], source: 'plain', isList: true, score: RANK.list + bonus([...chain, first]) }];
  const own = matchIn(element, example);
  if (!own) return inner;
  const score = own.score + bonus(chain);
  // The innermost element is the one that holds the value and nothing else.
  // A dash that stands for no value says nothing of where a value would be.
  const isBlankCell = !hasWords(example) && isCell(element) && own.score === RANK.exact;
  return !isBlankCell && inner.some((match) => match.score >= score) ? inner : [{ ...own, chain, score }];
}

/** One match a column: the best, and of equals the first that no other column has and that keeps the columns' order. */
export function assign(options: Match[][]): { chosen: (Match | undefined)[]; ambiguous: number[] } {
  const chosen: (Match | undefined)[] = options.map(() => undefined);
  const elementOf = (match: Match | undefined): Element | undefined => match?.chain.at(-1);
  const bestOf = (matches: Match[]): Match[] =>
    matches.filter(({ score }) => matches.every((other) => other.score <= score));
  const freeOf = (matches: Match[]): Match[] =>
    matches.filter(
      (match) =>
        match.part || !chosen.some((other) => elementOf(other) === elementOf(match) && other?.source === match.source),
    );
  const order = [...options.keys()].sort(
    (a, b) => Number(bestOf(options[a] ?? []).length > 1) - Number(bestOf(options[b] ?? []).length > 1),
  );
  for (const at of order) {
    const free = freeOf(options[at] ?? []);
    const best = bestOf(free.length > 0 ? free : (options[at] ?? []));
    const previous = elementOf(chosen[at - 1]);
    const follows = (match: Match): boolean =>
      !previous ||
      Boolean(previous.compareDocumentPosition(elementOf(match) ?? previous) & Node.DOCUMENT_POSITION_FOLLOWING);
    chosen[at] = best.find(follows) ?? best[0];
  }
  const ambiguous = [...options.keys()].filter((at) =>
    freeOf(options[at] ?? []).some((match) => match !== chosen[at] && match.score === chosen[at]?.score),
  );
  return { chosen, ambiguous };
}

export function fieldOf(match: Match, members: Element[], isFixed: (text: string) => boolean): FieldPattern {
  const { chain, source, without, part, isList } = match;
  const path = pathOf(chain, members, isFixed);
  // One of several links of a kind is one of a row's tags, and the column is for them all.
  const linkAt = chain.findLastIndex((element) => tagOf(element) === 'a');
  const [link, holder] = [chain[linkAt], chain[linkAt - 1]];
  const links = link && holder ? shownChildElementsOf(holder) : [];
  const isTag =
    link &&
    links.length > 1 &&
    links.every(
      (other) => linkKindOf(other) === linkKindOf(link) && signatureOfElement(other) === signatureOfElement(link),
    ) &&
    /\?.|\/[^?/]+\?/.test(linkKindOf(link) ?? '');
  const step = path[isList ? path.length - 1 : isTag ? linkAt : -1];
  if (step) Object.assign(step, { all: true, rivals: isList ? [] : step.rivals });
  return { path, source, without, part };
}

export function textOfMatch(match: Match): string {
  const element = match.chain.at(-1);
  return element ? linesOf(element, match) : '';
}
