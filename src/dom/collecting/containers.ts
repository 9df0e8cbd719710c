// The elements that hold a list's rows, and the rows in them.
import type { RowPattern, Shape } from '../../page/collecting';
import { descendantsOf, lineageOf, parentOf, tagOf } from '../tree';
import { overlapOf } from './alignment';
import { childElementsOf, featuresOf, isCompatible, isLaidOut, marksOf } from './shapes';
import { headingsOf, isHeaderRow } from './table-cells';

export const LONG_LIST = 50;
const COMPARED_ANCESTORS = 8;
/** Further up, a page's wrappers may change from one page of the list to the next. */
const REQUIRED_ANCESTORS = 3;

export function ancestryOf(element: Element | null): Shape[] {
  return lineageOf(element)
    .take(COMPARED_ANCESTORS)
    .map((box) => ({ tag: tagOf(box), marks: marksOf(box), text: '', inner: [] }))
    .toArray();
}

export function ancestryLikeness(own: Shape[], other: Shape[]): number {
  return own.reduce(
    (sum, { tag, marks }, at) => sum + (other[at]?.tag === tag ? 1 + overlapOf(marks, other[at].marks) : 0),
    0,
  );
}

function fits(own: Shape[], other: Shape[], levels: number): boolean {
  return own
    .slice(0, levels)
    .every(
      (shape, at) =>
        other[at] && (/^(body|html)$/.test(shape.tag) ? other[at].tag === shape.tag : isCompatible(shape, other[at])),
    );
}

function hasHeadings(container: Element, { headings }: RowPattern): boolean {
  const row = childElementsOf(container).findLast((child) => isLaidOut(child) && !isHeaderRow(child));
  const own = headings.length > 0 && row ? headingsOf(row) : [];
  return own.length === 0 || overlapOf(own, headings) > 0.6;
}

/** The container that is most like the example's, with its cousins: a list may come in groups. */
export function containersOf(pattern: RowPattern): Element[] {
  const [own] = pattern.containers;
  const found = new Map<Element, Shape[]>();
  // A long list is not searched for lists inside it.
  const long = new Set<Element | null>();
  const enter = (inner: Element): boolean => !long.has(parentOf(inner));
  for (const element of descendantsOf(document.documentElement, enter)) {
    if (tagOf(element) !== own?.tag || !isCompatible(own, { tag: own.tag, marks: marksOf(element) })) continue;
    const ancestry = ancestryOf(element);
    if (
      !fits(pattern.containers, ancestry, REQUIRED_ANCESTORS) ||
      !isLaidOut(element) ||
      !hasHeadings(element, pattern)
    )
      continue;
    found.set(element, ancestry);
    if (element.childElementCount > LONG_LIST) long.add(element);
  }
  const likenessOf = (ancestry: Shape[]): number => ancestryLikeness(pattern.containers, ancestry);
  const [best] = [...found.values()].sort((a, b) => likenessOf(b) - likenessOf(a));
  const isCousin = (ancestry: Shape[]): boolean =>
    best !== undefined &&
    fits(best, ancestry, COMPARED_ANCESTORS) &&
    best.every(({ marks }, at) => {
      const classes = (all: string[]): number => all.filter((mark) => !mark.startsWith('id=')).length;
      return at >= REQUIRED_ANCESTORS || classes(marks) > 0 === classes(ancestry[at]?.marks ?? []) > 0;
    });
  return [...found].filter(([, ancestry]) => isCousin(ancestry)).map(([element]) => element);
}

function startsRun(element: Element, { members: [head = [], ...others], tag }: RowPattern): boolean {
  if (tagOf(element) !== tag) return false;
  const likeness = overlapOf(head, featuresOf(element));
  return likeness >= 0.4 && others.every((other) => overlapOf(other, featuresOf(element)) < likeness);
}

/** The container's children, grouped into what may be rows. */
export function entriesIn(container: Element, pattern: RowPattern): Element[][] {
  const { grouping, nested, tag } = pattern;
  const children = childElementsOf(container).filter(isLaidOut);
  if (typeof grouping === 'number')
    return Array.from({ length: Math.ceil(children.length / grouping) }, (_, at) =>
      children.slice(at * grouping, (at + 1) * grouping),
    );
  if (grouping === 'single') {
    const isInner = (inner: Element): boolean =>
      tagOf(inner) === tag && overlapOf(pattern.members[0] ?? [], featuresOf(inner)) >= 0.3 && isLaidOut(inner);
    const all = nested
      ? children.flatMap((child) => [child, ...descendantsOf(child).drop(1).filter(isInner)])
      : children;
    return all.map((child) => [child]);
  }
  const runs: Element[][] = [];
  for (const child of children) {
    if (startsRun(child, pattern)) runs.push([child]);
    else runs.at(-1)?.push(child);
  }
  return runs;
}
