import type { ControlLine, FrameLine, Line, ReadingWindow } from '../../page/snapshot';
import { truncate } from '../../text';
import { childFrameOf, placementOf } from '../frame-links';
import { declaredNameOf, fallbackNameOf, titleOf } from '../names';
import { explicitRoleOf, isField } from '../roles';
import { attributeOf, tagOf } from '../tree';
import { type Box, intersection, overlaps } from '../visibility';
import type { SnapshotNode } from './nodes';
import { looksOf, scrollStatesOf, statesOf } from './states';

const NAME_LIMIT = 160;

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

function controlLine({ element, text, covered, signal, aim }: SnapshotNode): Pick<ControlLine, 'text' | 'states'> {
  const declared = declaredNameOf(element);
  const content = isField(element) || !/[^\p{Co}\s]/u.test(text) ? '' : text;
  const name = truncate(declared || content || fallbackNameOf(element), NAME_LIMIT);
  // What an editor keeps in its textarea is scratch. Its text is on the page.
  if (aim && element instanceof HTMLTextAreaElement) return { text: name, states: {} };
  const states = statesOf(element, name);
  if (declared && /[\p{L}\p{N}]/u.test(content) && !declared.toLowerCase().includes(content.toLowerCase())) {
    states.text = truncate(content, 80);
  }
  // A dropdown that draws its choice itself leaves its field empty.
  if (aim && text && states.role === 'combobox' && element instanceof HTMLInputElement)
    states.text = truncate(text, 80);
  // A sign such as "×" or "¶" says less than its tooltip.
  const title = name.length < 3 && !/[\p{L}\p{N}¶§#]/u.test(name) ? attributeOf(element, 'title') : null;
  if (title && title !== name) states.title = truncate(title, 60);
  const wordless = !declared && !content && (signal !== 'declared' || (name === '' && !isField(element)));
  if (wordless || element instanceof SVGTextElement || states.role === 'slider')
    Object.assign(states, looksOf(element));
  if (covered) states.covered = true;
  return { text: name, states };
}

/** An empty address or a fragment is how many a scripted link is written. */
function leadsHere(element: Element): boolean {
  return (
    element instanceof HTMLAnchorElement &&
    /^[^#]+$/.test(attributeOf(element, 'href') ?? '') &&
    element.href === location.href
  );
}

function regionLine({ element }: SnapshotNode): Pick<ControlLine, 'text' | 'states'> {
  const name = titleOf(element) || explicitRoleOf(element) || attributeOf(element, 'id') || '';
  return { text: truncate(name, 60), states: scrollStatesOf(element) };
}

/** A piece as it travels to the worker. */
export function lineOf(piece: SnapshotNode, { view }: ReadingWindow, indexOf: (piece: SnapshotNode) => number): Line {
  const { kind, element, box, depth } = piece;
  const onScreen = box.top < view.bottom && box.bottom > view.top;
  const base = { depth, near: !onScreen || undefined, floating: piece.floating || undefined };
  if (kind === 'text' || kind === 'note') return { kind, text: piece.text, ...base };
  if (kind === 'dialog')
    return {
      kind: 'note',
      text: `Dialog ${JSON.stringify(truncate(titleOf(element), 60))}:`.replace(' ""', ''),
      ...base,
    };
  if (kind === 'frame') return { ...frameLine(element as HTMLIFrameElement, box, view), ...base };
  const { left, top, right, bottom } = intersection(box, view);
  return {
    kind: 'control',
    index: indexOf(piece),
    tag: element === document.scrollingElement && kind === 'region' ? 'iframe' : tagOf(element),
    ...(kind === 'region' ? regionLine(piece) : controlLine(piece)),
    leadsHere: leadsHere(element) || undefined,
    box: overlaps(box, view) ? [Math.round(left), Math.round(top), Math.round(right), Math.round(bottom)] : undefined,
    ...base,
  };
}
