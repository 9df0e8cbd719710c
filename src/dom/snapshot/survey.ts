import type { Box, ReadingWindow } from '../../page/snapshot';
import { collapseSpaces } from '../../text';
import { intersection, viewportBox } from '../geometry';
import { pageScroller } from '../overflow';
import { type Uncovered, uncover } from './covering';
import { hoverTriggers } from './hover-rules';
import type { SnapshotNode } from './nodes';
import type { PageCache } from './page-cache';
import { EVERYWHERE, SIDEWAYS_REACH } from './scope';
import { Walk } from './walk';

/** How far past the fold is read. On a short page that may well be the rest, which saves a step. */
const REACH = { shortPage: 400, longPage: 80 };

export function wholeViewport(): ReadingWindow {
  const view = viewportBox();
  const long = (document.scrollingElement?.scrollHeight ?? 0) > innerHeight * 3;
  return { view, reach: { ...view, bottom: view.bottom + (long ? REACH.longPage : REACH.shortPage) } };
}

/** The page's own area. What is pushed out past its top or left edge cannot be scrolled to. */
function scrollableArea(sideways: number): Box {
  const page = pageScroller();
  const overflow = [document.documentElement, document.body]
    .map((box) => box && getComputedStyle(box).overflowX)
    .find((value) => value !== 'visible');
  const spare =
    overflow === 'hidden' || overflow === 'clip' ? 0 : Math.min(page.scrollWidth - page.clientWidth, sideways);
  const left = getComputedStyle(page).direction === 'rtl' ? -spare : -Math.min(scrollX, sideways);
  return { left, top: -scrollY, right: innerWidth + spare, bottom: Math.max(innerHeight, page.scrollHeight - scrollY) };
}

/** A hidden field may show both as its label and as a drawn switch. */
function withoutSecondFaces(nodes: SnapshotNode[]): SnapshotNode[] {
  const isLabel = ({ surface }: SnapshotNode): boolean => surface instanceof HTMLLabelElement;
  const drawn = new Set(nodes.filter((node) => node.surface && !isLabel(node)).map(({ element }) => element));
  return nodes.filter((node) => !isLabel(node) || !drawn.has(node.element));
}

/** The nodes within a window of the frame, or of the whole page without one. */
export function survey(cache: PageCache, window: ReadingWindow | undefined): Uncovered {
  if (!document.documentElement) return { nodes: [] };
  cache.observer.flush();
  cache.listeners.begin();
  const { top, bottom } = window?.reach ?? EVERYWHERE;
  const flow = intersection(scrollableArea(window ? SIDEWAYS_REACH : Infinity), { ...EVERYWHERE, top, bottom });
  const { nodes, layers } = new Walk({
    clips: { page: flow, screen: intersection(viewportBox(), window?.reach ?? EVERYWHERE), whole: !window },
    trails: window && cache.outOfFlow.trailsInto(flow),
    listens: (element) => cache.listeners.listens(element),
    revealsOnHover: hoverTriggers(),
    onShadowRoot: (root) => cache.observer.observe(root),
  });
  for (const node of nodes) node.text = collapseSpaces(node.text);
  return uncover(
    withoutSecondFaces(nodes).filter(({ kind, text }) => kind !== 'text' || text !== ''),
    layers,
  );
}
