import type { Shape } from '../../page/collecting';
import { collapseSpaces } from '../../text';
import { hostOf } from '../../url';
import { frameUrl } from '../frame-url';
import { perTask } from '../per-task';
import { attributeOf, childrenOf, hasBox, tagOf } from '../tree';
import { overlapOf, signatureOf } from './alignment';

const NAMING_ATTRIBUTES = [
  'role',
  'rel',
  'itemprop',
  'slot',
  'data-field',
  'data-label',
  'data-testid',
  'col-id',
  'id',
];
const NOT_CONTENT = /^(script|style|noscript|template|br|wbr|link|meta)$/;
const SHAPE_TEXT = 60;
const FEATURE_DEPTH = 4;

/** A pattern is read only where it was learnt, and not in a like widget of another site. */
export function placeOfDocument(): string {
  return `${window === parent ? 'top' : 'frame'} ${hostOf(frameUrl())}`;
}

export function isLaidOut(element: Element): boolean {
  return hasBox(element) || getComputedStyle(element).display === 'contents';
}

export function childElementsOf(element: Element): Element[] {
  return [...childrenOf(element)].filter(
    (child): child is Element => child instanceof Element && !NOT_CONTENT.test(tagOf(child)),
  );
}

export const shownChildElementsOf = perTask((element: Element): Element[] =>
  childElementsOf(element).filter(isLaidOut),
);

/** All text, seen or not. It is quick to get, and serves only to compare elements. */
export function rawTextOf(element: Element, limit: number): string {
  let text = '';
  const levels: Iterator<Node>[] = [childrenOf(element)[Symbol.iterator]()];
  for (let level = levels.at(-1); level && text.length < limit; level = levels.at(-1)) {
    const { done, value: node } = level.next();
    if (done) levels.pop();
    else if (node instanceof Text) text += /\S/.test(node.data) ? `${node.data.trim()} ` : '';
    else if (node instanceof Element && !NOT_CONTENT.test(tagOf(node)))
      levels.push(childrenOf(node)[Symbol.iterator]());
  }
  return collapseSpaces(text).slice(0, limit);
}

/** A long number in a class or an id is a record's. A round one, as in `gray-400`, is a style's. */
export function marksOf(element: Element): string[] {
  const classes = attributeOf(element, 'class')?.match(/\S+/g) ?? [];
  const named = NAMING_ATTRIBUTES.flatMap((name) => {
    const value = attributeOf(element, name);
    return value && !(name === 'id' && /\d/.test(value)) ? `${name}=${value}` : [];
  });
  return [
    ...new Set([...classes, ...named].map((mark) => mark.replace(/(?<!\d)(?!\d[05]0(?!\d))\d{3,}/g, '#'))),
  ].sort();
}

export function signatureOfElement(element: Element): string {
  return signatureOf({ tag: tagOf(element), marks: marksOf(element) });
}

/** Alike for links to records of one kind. */
export function linkKindOf(element: Element): string | undefined {
  const url = element instanceof HTMLAnchorElement && URL.parse(element.href);
  if (!url) return undefined;
  const folders = url.pathname.split('/').slice(1, -1);
  return `${url.protocol}${folders.length}/${folders.at(-1)?.replace(/\d+/g, '')}?${[...url.searchParams.keys()]}`;
}

export const shapeOf = perTask((element: Element): Shape => {
  const link = linkKindOf(element);
  const inner = new Set(childElementsOf(element).slice(0, 10).map(tagOf));
  return {
    tag: tagOf(element),
    marks: marksOf(element),
    text: rawTextOf(element, SHAPE_TEXT).toLowerCase(),
    inner: link ? [...inner, link] : [...inner],
  };
});

/** Whether the two may be one element of a template, in two states or on two pages. */
export function isCompatible(a: Pick<Shape, 'tag' | 'marks'>, b: Pick<Shape, 'tag' | 'marks'>): boolean {
  const classesOf = ({ marks }: Pick<Shape, 'marks'>): string[] => marks.filter((mark) => !/^(id|role)=/.test(mark));
  const [ours, theirs] = [classesOf(a), classesOf(b)];
  return a.tag === b.tag && (ours.length === 0 || theirs.length === 0 || overlapOf(ours, theirs) > 0);
}

/** What an element is built of, by which a row is told from a heading or an advertisement. */
export const featuresOf = perTask((element: Element): string[] => {
  const features = new Set([`<${tagOf(element)}`, ...marksOf(element).slice(0, 1)]);
  const add = (box: Element, depth: number): void => {
    for (const [at, child] of childElementsOf(box).slice(0, 20).entries()) {
      const tag = tagOf(child);
      const place = /^t[dh]$/.test(tag) ? `${at}+${attributeOf(child, 'colspan') ?? 1}` : '';
      features.add(`${depth}${tag}${place}.${attributeOf(child, 'class')?.match(/[^\s\d]+/)?.[0] ?? ''}`);
      features.add(`${depth}${tag}${place}`);
      if (depth < FEATURE_DEPTH && tag !== 'svg') add(child, depth + 1);
    }
  };
  add(element, 1);
  return [...features];
});
