import type { Box, ControlLine, FrameLine, Line, ReadingWindow } from '../../page/snapshot';
import { hasWords, quote, truncate } from '../../text';
import { fold } from '../../text/fold';
import { childFrameOf, placementOf } from '../frame-links';
import { intersection, overlaps } from '../geometry';
import { givenNameOf, nameOf, titleOf } from '../names';
import { addressOf } from '../reader/drawn-text';
import { explicitRoleOf, isField } from '../roles';
import { attributeOf, tagOf } from '../tree';
import { SHOWN_NAME_LIMIT, type SnapshotNode } from './nodes';
import { looksOf, scrollStatesOf, statesOf } from './states';

const STATED = ['selected', 'active', 'chosen', 'current', 'checked', 'pressed', 'disabled'];

function frameLine(frame: HTMLIFrameElement, box: Box, view: Box): Omit<FrameLine, 'depth'> {
  const { x, y, scale } = placementOf(frame);
  const inFrame = ({ left, top, right, bottom }: Box): Box => ({
    left: (left - x) / scale,
    top: (top - y) / scale,
    right: (right - x) / scale,
    bottom: (bottom - y) / scale,
  });
  const window = { view: inFrame(intersection(box, view)), reach: inFrame(box) };
  return {
    kind: 'frame',
    text: '',
    ...childFrameOf(frame),
    src: truncate(frame.src, 300),
    origin: { x, y, scale },
    window,
  };
}

/** What only the whole snapshot knows of a control. */
export interface ControlLookup {
  indexOf(node: SnapshotNode): number;
  contextOf(node: SnapshotNode, name: string): Record<string, string>;
}

function controlLine(node: SnapshotNode, { contextOf }: ControlLookup): Pick<ControlLine, 'text' | 'states'> {
  const { element, text, covered, signal, surface } = node;
  // An icon font's glyphs are no words.
  const content = isField(element) || !/[^\p{Co}\s]/u.test(text) ? '' : text;
  const given = givenNameOf(element, content);
  const name = truncate(nameOf(element, given), SHOWN_NAME_LIMIT);
  const states = statesOf(element, name, node.valueExcerpt);
  if (node.matchLines?.length) states['match-line'] = node.matchLines.join();
  if (given !== content && hasWords(content) && !fold(given).includes(fold(content))) {
    states.text = truncate(content, 80);
  }
  // A dropdown that draws its choice itself leaves its field empty.
  if (surface && text && states.role === 'combobox' && element instanceof HTMLInputElement)
    states.text = truncate(text, 80);
  // A sign such as "×" or "¶" says less than its tooltip.
  const title = name.length < 3 && !/[\p{L}\p{N}¶§#]/u.test(name) ? attributeOf(element, 'title') : null;
  if (title && title !== name) states.title = truncate(title, 60);
  const wordless = !given && (signal !== 'declared' || (name === '' && !isField(element)));
  if (wordless || element instanceof SVGTextElement || states.role === 'slider')
    Object.assign(states, looksOf(element));
  const address = addressOf(element);
  if (address && !name.includes(address)) states.address = address;
  const column = node.column !== name && node.column;
  Object.assign(states, { ...node.states, ...states }, column && { column }, contextOf(node, name));
  // A state says it better.
  if (STATED.some((state) => states[state])) delete states.looks;
  if (covered) states.covered = true;
  return { text: name, states };
}

/** A link to the open page. An empty `href` or a fragment does not count, since scripted links are written that way. */
function leadsHere(element: Element): boolean {
  return (
    element instanceof HTMLAnchorElement &&
    element.href === location.href &&
    /^[^#]+$/.test(attributeOf(element, 'href') ?? '')
  );
}

function regionLine({ element }: SnapshotNode): Pick<ControlLine, 'text' | 'states'> {
  const name = titleOf(element) || explicitRoleOf(element) || attributeOf(element, 'id') || '';
  return { text: truncate(name, 60), states: scrollStatesOf(element) };
}

/** A node as it travels to the worker. */
export function lineOf(node: SnapshotNode, { view }: ReadingWindow, lookup: ControlLookup): Line {
  const { kind, element, box, depth } = node;
  const onScreen = box.top < view.bottom && box.bottom > view.top;
  const base = { depth, near: !onScreen || undefined, floating: node.floating || undefined };
  if (kind === 'text' || kind === 'note')
    return { kind, text: node.text, preformatted: node.preformatted, column: node.column, ...base };
  if (kind === 'dialog') {
    const title = truncate(titleOf(element), 60);
    return { kind: 'note', text: title ? `Dialog ${quote(title, 60)}:` : 'Dialog:', title, ...base };
  }
  if (kind === 'frame') return { ...frameLine(element as HTMLIFrameElement, box, view), ...base };
  const { left, top, right, bottom } = intersection(box, view);
  return {
    kind: 'control',
    index: lookup.indexOf(node),
    tag: element === document.scrollingElement && kind === 'region' ? 'iframe' : tagOf(element),
    ...(kind === 'region' ? regionLine(node) : controlLine(node, lookup)),
    leadsHere: leadsHere(element) || undefined,
    box: overlaps(box, view) ? [Math.round(left), Math.round(top), Math.round(right), Math.round(bottom)] : undefined,
    ...base,
  };
}
