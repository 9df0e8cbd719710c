import { excerptsOf, findMatches, SHOWN_MATCHES } from '../../page/passages';
import { truncate } from '../../text';
import { isSensitive, markedValueOf } from '../field-values';
import { imageOf } from '../image-maps';
import { shownNameOf } from '../names';
import { addressOf } from '../reader/drawn-text';
import { isField, isTextControl } from '../roles';
import { secretEditors } from '../secret-editors';
import { HOLDS_NO_TEXT } from '../text-of';
import { childrenOf, closest, DEEPEST, lineageOf, parentOf, queryAll, tagOf } from '../tree';
import { awaitsScroll, isReadable, isRendered } from '../visibility';
import type { SnapshotNode } from './nodes';

const ROW_LINES = 8;
const DOM_MATCHES = 200;
const SHORT_TEXT = 300;

/** The lines of the row that `at` is in, or else its neighbours. */
function contextOf(nodes: SnapshotNode[], at: number): [first: number, last: number] {
  const depthAt = (position: number): number => nodes[position]?.depth ?? -1;
  let first = at;
  while (depthAt(at + 1) <= depthAt(at) && at - first < ROW_LINES && depthAt(first) >= depthAt(at) && first > 0)
    first--;
  if (depthAt(first) >= depthAt(at)) first = at;
  let last = at;
  while (last - at < ROW_LINES && depthAt(last + 1) > depthAt(first)) last++;
  return first < last ? [first, last] : [Math.max(0, at - 1), Math.min(nodes.length - 1, at + 2)];
}

/** What a field holds, without the marks of its formatting, unless it is masked. */
function searchedValueOf({ kind, element }: SnapshotNode): string {
  return kind === 'control' && isField(element) && !isSensitive(element) ? markedValueOf(element).text : '';
}

/** A field is found by its name and by its value. */
function searchedTextOf(node: SnapshotNode): string {
  const { kind, text, element } = node;
  if (kind !== 'control') return kind === 'note' ? '' : text;
  if (text && !isField(element)) return `${text} ${addressOf(element)}`;
  return `${shownNameOf(element)} | ${searchedValueOf(node) || text}`;
}

/** The positions of the nodes in which a match starts, whole words first. */
function matchingNodes(nodes: SnapshotNode[], wanted: string): number[] {
  const matches = findMatches(nodes.map(searchedTextOf), wanted, '\n');
  return [...new Set([...matches.filter(({ whole }) => whole), ...matches].map(({ first }) => first))];
}

/** The node with only those parts of its text and value that lie around the matches, or else with their starts. */
function excerpted(node: SnapshotNode, wanted: string): SnapshotNode {
  const shorten = (text: string): string =>
    text.length <= SHORT_TEXT ? text : (excerptsOf(text, wanted) ?? truncate(text, SHORT_TEXT));
  const value = searchedValueOf(node);
  if (value.length <= SHORT_TEXT) return { ...node, text: shorten(node.text) };
  const matches = value.includes('\n') ? findMatches([value], wanted).slice(0, SHOWN_MATCHES) : [];
  const matchLines = [...new Set(matches.map(({ offset }) => value.slice(0, offset()).split('\n').length))];
  return { ...node, text: shorten(node.text), valueExcerpt: shorten(value), matchLines };
}

interface Passage {
  match: SnapshotNode;
  context: SnapshotNode[];
}

/** For `find_text`: the best few matches in page order, each with the nodes around it, and how many more there are. */
export function findPassages(
  all: SnapshotNode[],
  wanted: string,
): { passages: Passage[]; total: number; unshown: number } {
  const nodes = all.filter(({ kind }) => kind !== 'frame');
  const matching = matchingNodes(nodes, wanted);
  const shown = new Set<number>();
  const passages: (Passage & { at: number })[] = [];
  for (const at of matching) {
    if (shown.has(at) || passages.length >= SHOWN_MATCHES) continue;
    const [first, last] = contextOf(nodes, at);
    const fresh = Array.from({ length: last - first + 1 }, (_, step) => first + step).filter((one) => !shown.has(one));
    for (const one of fresh) shown.add(one);
    const context = fresh.map((one) => excerpted(nodes[one] as SnapshotNode, wanted));
    passages.push({ at, match: nodes[at] as SnapshotNode, context });
  }
  passages.sort((a, b) => a.at - b.at);
  return { passages, total: matching.length, unshown: matching.filter((at) => !shown.has(at)).length };
}

/** Where a match is: an element, and if it is known, the first character. */
export interface TextPlace {
  element: Element;
  start?: { node: Text; offset: number };
  /** In an input or a textarea, where it starts in the value. */
  valueOffset?: number;
}

function textNodesIn(element: Element, found: Text[] = [], depth = 0): Text[] {
  for (const child of secretEditors.has(element) ? [] : childrenOf(element)) {
    if (child instanceof Text) found.push(child);
    else if (child instanceof Element && !HOLDS_NO_TEXT.test(tagOf(child)) && depth < DEEPEST)
      textNodesIn(child, found, depth + 1);
  }
  return found;
}

/** The first matches in the DOM's own text, readable or not. `unreadable` is the first text node of a match that is not. */
function* domMatchesIn(
  root: Element,
  wanted: string,
): Generator<{ place(): TextPlace; whole: boolean; unreadable?: Text }> {
  const texts = textNodesIn(root);
  const matches = findMatches(
    texts.map(({ data }) => data),
    wanted,
  );
  matches.sort((a, b) => Number(b.whole) - Number(a.whole));
  for (const { first, last, whole, offset } of matches.slice(0, DOM_MATCHES)) {
    const node = texts[first] as Text;
    yield {
      place: () => ({ element: parentOf(node) ?? root, start: { node, offset: offset() } }),
      whole,
      unreadable: texts.slice(first, last + 1).find((text) => /\S/.test(text.data) && !isReadable(text)),
    };
  }
}

/** A match that no snapshot shows. The hint gives none of its text away. It has a `place` if scrolling may reveal it. */
export function findHiddenText(wanted: string): { hint: string; place?: TextPlace } | undefined {
  for (const { place, whole, unreadable } of document.body ? domMatchesIn(document.body, wanted) : []) {
    // The model cannot see that a hidden "Remove" is not the "Move" that it is looking for.
    if (!whole) break;
    const holder = unreadable ? parentOf(unreadable) : null;
    const section = closest(holder, 'details:not([open])');
    const opener = section && queryAll(section, 'summary')[0];
    if (opener && isRendered(opener))
      return { hint: `It is in the closed section ${JSON.stringify(shownNameOf(opener))}.` };
    if (holder && !isRendered(holder))
      return { hint: 'It is in a part that is not shown, such as a closed menu, section or tab.' };
    // Readable text is missing from a snapshot when a bar covers it, or a box with its own scroll bar cuts it off.
    if (!holder || lineageOf(holder).some(awaitsScroll))
      return { hint: 'It may appear on scrolling; use scroll_to_text.', place: place() };
  }
  return undefined;
}

/** For `scroll_to_text`: the first match of `find_text`, or else the one that it says scrolling may reveal. */
export function locateText(nodes: SnapshotNode[], wanted: string): TextPlace | undefined {
  const node = nodes[matchingNodes(nodes, wanted)[0] ?? -1];
  if (!node) return findHiddenText(wanted)?.place;
  if (isTextControl(node.element)) {
    const valueOffset = findMatches([searchedValueOf(node)], wanted)[0]?.offset();
    return { element: node.surface ?? node.element, valueOffset };
  }
  // A node may be a long paragraph or listing, and start in an inline element.
  const element = node.surface ?? imageOf(node.element) ?? node.element;
  const isBlock = (box: Element): boolean => !/^(inline|contents)$/.test(getComputedStyle(box).display);
  const block = node.kind === 'text' ? (lineageOf(element).find(isBlock) ?? element) : node.element;
  const exact = domMatchesIn(block, wanted).find(({ unreadable }) => !unreadable);
  return exact?.place() ?? { element };
}
