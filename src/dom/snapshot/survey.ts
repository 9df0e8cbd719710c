import type { ReadingWindow } from '../../page/snapshot';
import { collapseSpaces } from '../../text';
import { viewportBox } from '../geometry';
import { type Uncovered, uncover } from './covering';
import type { SnapshotNode } from './nodes';
import type { PageCache } from './page-cache';
import { clipsOf } from './scope';
import { Walk } from './walk';

/** How far past the fold is read. On a short page that may well be the rest, which saves a step. */
const REACH = { shortPage: 400, longPage: 80 };

export function wholeViewport(): ReadingWindow {
  const view = viewportBox();
  const long = (document.scrollingElement?.scrollHeight ?? 0) > innerHeight * 3;
  return { view, reach: { ...view, bottom: view.bottom + (long ? REACH.longPage : REACH.shortPage) } };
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
  const clips = clipsOf(window);
  const { nodes, layers } = new Walk({
    clips,
    trails: window && cache.outOfFlow.trailsInto(clips.page),
    listens: (element) => cache.listeners.listens(element),
    onShadowRoot: (root) => cache.observer.observe(root),
  });
  for (const node of nodes) if (node.kind !== 'text') node.text = collapseSpaces(node.text);
  return uncover(
    withoutSecondFaces(nodes).filter(({ kind, text }) => kind !== 'text' || text !== ''),
    layers,
  );
}
