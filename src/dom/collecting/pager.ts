// What stands around a list: the control that turns its pages, and what the page says of its length.
import { MORE_ROWS } from '../../lexicon/dom';
import type { Extent, NextPattern, StatedTotal } from '../../page/collecting';
import { hashText } from '../../text';
import { fold } from '../../text/fold';
import { shownNameOf } from '../names';
import { isDeclaredControl, isDisabled } from '../roles';
import { TABLE_ROWS } from '../rows';
import { readableTextOf } from '../text-of';
import { attributeOf, childrenOf, closest, descendantsOf, lineageOf, matches, parentOf, tagOf } from '../tree';
import { isVisible } from '../visibility';
import { overlapOf } from './alignment';
import { ancestryLikeness, ancestryOf, LONG_LIST } from './containers';
import {
  childElementsOf,
  featuresOf,
  isLaidOut,
  marksOf,
  placeOfDocument,
  rawTextOf,
  shapeOf,
  shownChildElementsOf,
} from './shapes';
import { pagesIn, totalIn } from './totals';

const SHORT_TEXT = 100;
const SHORT_NAME = 60;

/** The page without the rows of its list. `lastEntries` of them are kept, since "Load more" may be the last. */
function around(containers: Element[], lastEntries = 0): Element[] {
  const kept = new Set(
    lastEntries ? containers.flatMap((container) => childElementsOf(container).slice(-lastEntries)) : [],
  );
  const holders = new Set<Element | null>(
    containers.filter((container) =>
      lastEntries === 0 ? container !== document.body : container.childElementCount > LONG_LIST,
    ),
  );
  const enter = (inner: Element): boolean =>
    !/^(head|script|style|svg|select)$/.test(tagOf(inner)) && (!holders.has(parentOf(inner)) || kept.has(inner));
  return [...descendantsOf(document.documentElement, enter)];
}

function isUsable(control: Element): boolean {
  const isOff = (box: Element): boolean => marksOf(box).some((mark) => /(^|[-_])disabled$/i.test(mark));
  return (
    isVisible(control) &&
    !isDisabled(control) &&
    !lineageOf(control).take(2).some(isOff) &&
    getComputedStyle(control).pointerEvents !== 'none'
  );
}

function pageNumberOf(element: Element): number | undefined {
  const digits = /^\W*(\d{1,5})\W*$/.exec(rawTextOf(element, 12))?.[1];
  return digits ? Number(digits) : undefined;
}

function contentOf(control: Element): string {
  return hashText(control.innerHTML);
}

/** Without what changes from page to page: "Load 20 more", "Next (Maple)". */
function wordingOf(text: string): string {
  return fold(text)
    .replace(/(?<=\p{L}) ?[(:（].*/u, '')
    .replace(/[\d.,]*\d/g, '#');
}

function numberIn(control: Element): number | undefined {
  const [digits, more] = rawTextOf(control, SHORT_NAME).match(/\d+/g) ?? [];
  return digits && !more ? Number(digits) : undefined;
}

/** "2" is a page's number, and so is "Page 2" beside "Page 3" or "Page 1". */
function numberOfPage(control: Element): number | undefined {
  const number = numberIn(control);
  if (number === undefined || pageNumberOf(control) !== undefined) return number;
  const wording = wordingOf(rawTextOf(control, SHORT_NAME));
  const pager = [...lineageOf(control).take(3)].at(-1) ?? control;
  const isBeside = (other: Element): boolean =>
    Math.abs((numberIn(other) ?? Number.NaN) - number) === 1 && wordingOf(rawTextOf(other, SHORT_NAME)) === wording;
  return descendantsOf(pager).take(200).some(isBeside) ? number : undefined;
}

export function nextPatternOf(control: Element): NextPattern {
  return {
    name: shownNameOf(control),
    number: numberOfPage(control),
    shape: shapeOf(control),
    ancestors: ancestryOf(parentOf(control)),
    content: contentOf(control),
    place: placeOfDocument(),
  };
}

/** Undefined if it is gone or switched off, as on a list's last page. */
export function findNext(pattern: NextPattern, presses: number, containers: Element[]): Element | undefined {
  const { name, number, shape, ancestors, content } = pattern;
  const isNamed = (control: Element): boolean => {
    const isWorded = wordingOf(rawTextOf(control, SHORT_NAME)) === wordingOf(shape.text);
    if (number !== undefined) return isWorded && numberIn(control) === number + presses;
    if (shape.marks.includes('rel=next') && marksOf(control).includes('rel=next')) return true;
    if (!isWorded) return false;
    // An icon's name may come from its address, which changes.
    const isUntold = !attributeOf(control, 'aria-label') && !attributeOf(control, 'title');
    const isSameIcon =
      isUntold &&
      control.firstChild !== null &&
      contentOf(control) === content &&
      marksOf(control).join() === shape.marks.join();
    return isSameIcon || wordingOf(shownNameOf(control)) === wordingOf(name);
  };
  const rated = around(containers, 2)
    .filter((element) => tagOf(element) === shape.tag && isNamed(element) && isVisible(element))
    .map((control) => ({
      control,
      place: ancestryLikeness(ancestors, ancestryOf(parentOf(control))),
      look: overlapOf(shape.marks, marksOf(control)),
    }))
    // A like name in another part of the page is another control.
    .filter(({ place }) => place >= ancestors.length * 1.3)
    .sort((a, b) => b.place + b.look - a.place - a.look);
  const control = rated[0]?.control;
  const hasLostLink =
    control &&
    tagOf(control) === 'a' &&
    shape.inner.some((kind) => kind.includes(':')) &&
    !attributeOf(control, 'href');
  return control && !hasLostLink && isUsable(control) ? control : undefined;
}

/** A row of numbered controls. The open page is marked as such, or is the number that is no control. */
function numberedPagerIn(controls: Element[]): { page?: number; last: number } | undefined {
  const numbered = controls.filter((control) => pageNumberOf(control) !== undefined);
  const boxOf = (control: Element): Element | undefined =>
    lineageOf(control).find((box) => pageNumberOf(box) === undefined);
  for (const [box, links] of Map.groupBy(numbered, boxOf)) {
    if (!box || rawTextOf(box, SHORT_TEXT * 2).length > SHORT_TEXT) continue;
    const numbers = rawTextOf(box, SHORT_TEXT).match(/\d+/g)?.map(Number) ?? [];
    if (!numbers.some((number, at) => numbers[at + 1] === number + 1)) continue;
    const isMarked = (element: Element): boolean =>
      matches(element, '[aria-current]:not([aria-current=false]),:disabled') ||
      marksOf(element).some((mark) => /active|current|selected/i.test(mark));
    const marked = [...descendantsOf(box)].find((element) => pageNumberOf(element) !== undefined && isMarked(element));
    const linked = links.flatMap((link) => pageNumberOf(link) ?? []);
    return {
      page: marked ? pageNumberOf(marked) : numbers.find((number) => !linked.includes(number)),
      last: Math.max(...linked),
    };
  }
  return undefined;
}

function declaredTotalOf(container: Element | undefined): StatedTotal[] {
  const grid = closest(container ?? null, '[aria-rowcount]');
  const headers = grid
    ? new Set([...grid.querySelectorAll('[role=columnheader],thead th')].map((cell) => cell.closest(TABLE_ROWS))).size
    : 0;
  const item = container?.querySelector(':scope>[aria-setsize]');
  const count = grid
    ? Number(attributeOf(grid, 'aria-rowcount')) - headers
    : item
      ? Number(attributeOf(item, 'aria-setsize'))
      : 0;
  return count > 0 ? [{ count, text: `${count} rows`, certain: true }] : [];
}

/** What a summary or an accordion's button opens and closes. */
function panelOf(control: Element): Element | null {
  if (tagOf(control) === 'summary') return parentOf(control);
  const id = matches(control, '[aria-expanded]') && attributeOf(control, 'aria-controls');
  return id ? document.getElementById(id) : null;
}

/** The heading of a closed group that holds rows like those of an open one. */
function collapsedGroupIn(elements: Element[], container: Element | undefined): Element | undefined {
  const row = container && shownChildElementsOf(container).at(-1);
  const headings = elements.filter((element) => panelOf(element) && isVisible(element));
  const open = row && headings.find((heading) => panelOf(heading)?.contains(row));
  if (!row || !open) return undefined;
  const isHiddenRow = (inner: Element): boolean =>
    tagOf(inner) === tagOf(row) && !isLaidOut(inner) && overlapOf(featuresOf(inner), featuresOf(row)) >= 0.7;
  return headings.find(
    (heading) =>
      tagOf(heading) === tagOf(open) &&
      matches(heading, 'details:not([open])>summary,[aria-expanded=false]') &&
      descendantsOf(panelOf(heading) ?? heading).some(isHiddenRow),
  );
}

export function extentOf(containers: Element[]): Extent {
  const elements = around(containers);
  const hasFigure = (element: Element): boolean =>
    [...childrenOf(element)].some((node) => node instanceof Text && /\d/.test(node.data));
  const holders = new Set(elements.filter(hasFigure).flatMap((element) => [element, parentOf(element) ?? element]));
  const texts = [...holders]
    .filter((element) => rawTextOf(element, SHORT_TEXT + 1).length <= SHORT_TEXT)
    .map((element) => readableTextOf(element))
    .sort((a, b) => a.length - b.length);
  const isControl = (element: Element): boolean =>
    isDeclaredControl(element) || attributeOf(element, 'onclick') !== null;
  const lastEntries = containers
    .slice(-1)
    .flatMap((container) => childElementsOf(container).slice(-1))
    .filter((entry) => MORE_ROWS.test(rawTextOf(entry, SHORT_TEXT)));
  const controls = [...elements, ...lastEntries.flatMap((entry) => [...descendantsOf(entry)])].filter(
    (element) => isControl(element) && isVisible(element),
  );
  const next = controls.find(
    (control) =>
      (matches(control, '[rel~=next]') || MORE_ROWS.test(wordingOf(shownNameOf(control)).replace(/#/g, '0'))) &&
      isUsable(control),
  );
  const pager = numberedPagerIn(controls);
  const stated = texts.flatMap((text) => pagesIn(text) ?? [])[0];
  const page = pager?.page ?? stated?.page;
  const last = Math.max(pager?.last ?? 0, stated?.pages ?? 0);
  const collapsed = collapsedGroupIn(elements, containers[0]);
  return {
    collapsed: collapsed && shownNameOf(collapsed),
    totals: [...declaredTotalOf(containers[0]), ...texts.flatMap((text) => totalIn(text) ?? [])].slice(0, 20),
    more: next ? shownNameOf(next) : page !== undefined && last > page ? `page ${last}` : undefined,
    page,
  };
}
