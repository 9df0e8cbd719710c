import { excerpt, findMatches, SHOWN_MATCHES } from '../../page/passages';
import { shownValueOf } from '../field-values';
import { imageOf } from '../image-maps';
import { nameOf } from '../names';
import { isEditable, isField } from '../roles';
import { HOLDS_NO_TEXT } from '../text-of';
import { childrenOf, closest, lineageOf, parentOf, queryAll, tagOf } from '../tree';
import { awaitsScroll, isReadable, isRendered } from '../visibility';
import type { SnapshotNode } from './nodes';

const ROW_LINES = 8;
const DOM_MATCHES = 200;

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

/** A field is found by its name, and an editor by its text too. */
function searchedTextOf({ kind, text, element, surface }: SnapshotNode): string {
  if (kind !== 'control' || (text && !isField(element))) return text;
  const isEditor = isEditable(element) && !(element instanceof HTMLInputElement) && !surface;
  return isEditor ? `${nameOf(element)} ${shownValueOf(element)}` : nameOf(element);
}

/** The positions of the nodes in which a match starts. */
function matchingNodes(nodes: SnapshotNode[], wanted: string): number[] {
  return [...new Set(findMatches(nodes.map(searchedTextOf), wanted).map(({ first }) => first))];
}

/** For `find_text`: the first few matches, each with the nodes around it, and the number of nodes that match. */
export function findPassages(
  all: SnapshotNode[],
  wanted: string,
): { passages: { match: SnapshotNode; context: SnapshotNode[] }[]; total: number } {
  const nodes = all.filter(({ kind }) => kind !== 'frame');
  const matching = matchingNodes(nodes, wanted);
  const passages = [];
  let shownUpTo = -1;
  for (const at of matching) {
    if (at <= shownUpTo || passages.length >= SHOWN_MATCHES) continue;
    const [first, last] = contextOf(nodes, at);
    const context = nodes.slice(Math.max(first, shownUpTo + 1), last + 1).map((node) => ({
      ...node,
      text: excerpt(node.text, findMatches([node.text], wanted)[0]?.offset() ?? 0, wanted.length),
    }));
    passages.push({ match: nodes[at] as SnapshotNode, context });
    shownUpTo = last;
  }
  return { passages, total: matching.length };
}

/** Where a match is: an element, and if it is known, the first character. */
export interface TextPlace {
  element: Element;
  start?: { node: Text; offset: number };
}

function textNodesIn(element: Element, found: Text[] = []): Text[] {
  for (const child of childrenOf(element)) {
    if (child instanceof Text) found.push(child);
    else if (child instanceof Element && !HOLDS_NO_TEXT.test(tagOf(child))) textNodesIn(child, found);
  }
  return found;
}

/** The first matches in the DOM's own text, readable or not. `unreadable` is the first text node of a match that is not. */
function* domMatchesIn(root: Element, wanted: string): Generator<{ place(): TextPlace; unreadable?: Text }> {
  const texts = textNodesIn(root);
  const matches = findMatches(
    texts.map(({ data }) => data),
    wanted,
  );
  for (const { first, last, offset } of matches.slice(0, DOM_MATCHES)) {
    const node = texts[first] as Text;
    yield {
      place: () => ({ element: parentOf(node) ?? root, start: { node, offset: offset() } }),
      unreadable: texts.slice(first, last + 1).find((text) => /\S/.test(text.data) && !isReadable(text)),
    };
  }
}

/** A match that no snapshot shows. The hint gives none of its text away. It has a `place` if scrolling may reveal it. */
export function findHiddenText(wanted: string): { hint: string; place?: TextPlace } | undefined {
  for (const { place, unreadable } of document.body ? domMatchesIn(document.body, wanted) : []) {
    const holder = unreadable ? parentOf(unreadable) : null;
    const section = closest(holder, 'details:not([open])');
    const opener = section && queryAll(section, 'summary')[0];
    if (opener && isRendered(opener)) return { hint: `It is in the closed section ${JSON.stringify(nameOf(opener))}.` };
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
  // A node may be a long paragraph or listing, and start in an inline element.
  const element = node.surface ?? imageOf(node.element) ?? node.element;
  const isBlock = (box: Element): boolean => !/^(inline|contents)$/.test(getComputedStyle(box).display);
  const block = node.kind === 'text' ? (lineageOf(element).find(isBlock) ?? element) : node.element;
  const exact = domMatchesIn(block, wanted).find(({ unreadable }) => !unreadable);
  return exact?.place() ?? { element };
}
