import type { Box, FrameSnapshot, Line, SnapshotRequest, TextLine } from '../../page/snapshot';
import { BLANK_PAGE } from '../../url';
import { randomKey } from '../frame-links';
import { frameUrl } from '../frame-url';
import { viewportBox } from '../geometry';
import { type Identity, identityOf, type RowTexts } from '../identity';
import { describeBriefly } from '../names';
import type { PageObserver } from '../observer';
import { overflowsVertically } from '../overflow';
import { headerRowOf, slotsOf } from '../reader/tables';
import { virtualRegions } from '../regions';
import type { Registry } from '../registry';
import { TABLE_ROWS } from '../rows';
import { closest } from '../tree';
import { contextFinder } from './context';
import { type ControlLookup, lineOf } from './lines';
import { indent, type SnapshotNode } from './nodes';
import { outline } from './outline';
import { PageCache } from './page-cache';
import { recordsOf } from './records';
import { findHiddenText, findPassages } from './search';
import { selectionNote } from './selection';
import { Staleness } from './staleness';
import { survey, wholeViewport } from './survey';

const UNBUILT = 'A list here builds its rows or columns as it scrolls; scroll_to_text searches them all.';
const CONTROLS_OF_A_PAGE = 5000;
const ROWS_OF_A_STEP = 60;

function contentOf(): FrameSnapshot['content'] {
  if (document.contentType === 'application/pdf') return 'pdf';
  if (location.href === BLANK_PAGE && !document.body?.firstChild) return 'empty';
  return document.readyState === 'loading' ? 'loading' : 'ready';
}

function note(text: string): TextLine {
  return { kind: 'note', text, depth: 0, floating: true };
}

function placeOf({ top, bottom, left, right }: Box): string {
  const screens = (Math.abs(top) / innerHeight).toFixed(1);
  if (bottom < 0 || top > innerHeight) return `${screens} screens ${bottom < 0 ? 'up' : 'down'}`;
  return right < 0 || left > innerWidth ? 'off to the side' : 'on screen';
}

/** The names of the columns, for a match in a table's row. */
function columnsAround({ element, cell }: SnapshotNode): string {
  const row = closest(element, TABLE_ROWS);
  const names = row && (cell || row === element) && headerRowOf(row) ? slotsOf(row).map(({ column }) => column()) : [];
  return names.some(Boolean) ? names.join(' | ') : '';
}

/** A frame that scrolls is a scrollable region of the page around it. */
function withFrameRegion(nodes: SnapshotNode[]): SnapshotNode[] {
  const element = document.scrollingElement;
  if (window === top || !element || !overflowsVertically(element)) return nodes;
  return [{ kind: 'region', element, text: '', box: viewportBox(), depth: 0, floating: false }, ...indent(nodes)];
}

/** Makes the snapshots of one frame for one run. */
export class Snapshotter {
  /** Whether the last step's snapshot still holds. */
  staleness: Staleness | undefined;
  #cache: PageCache | undefined;
  #tickets = new Map<number, { element: Element; identity: Identity | undefined }>();
  #lastTicket = 0;
  readonly #documentKey = randomKey();

  constructor(
    private readonly runId: string,
    private readonly registry: Registry,
    private readonly observer: PageObserver,
  ) {}

  snapshot({ scope, find, withText, window = wholeViewport() }: SnapshotRequest): FrameSnapshot {
    this.#cache ??= new PageCache(this.runId, this.observer);
    this.#tickets.clear();
    const { nodes, modal } = survey(this.#cache, scope === 'page' ? undefined : window);
    if (scope === 'step') {
      this.staleness?.stop();
      this.staleness = new Staleness(this.#cache, window, nodes);
    }
    const rows: RowTexts = new Map();
    const lookup: ControlLookup = {
      indexOf: (node) => this.#indexOf(node, rows, scope === 'step'),
      // Only a model reads the states, and a list of all controls is not for one.
      contextOf: scope === 'step' || find !== undefined ? contextFinder(nodes) : () => ({}),
    };
    const toLine = (node: SnapshotNode): Line => lineOf(node, window, lookup);
    let lines: Line[];
    const found = find === undefined ? undefined : findPassages(nodes, find);
    const recorded = found ? found.passages.map(({ match }) => match) : scope !== 'page' || withText ? nodes : [];
    if (found) lines = this.#linesAround(find ?? '', found, nodes, toLine);
    else if (withText) lines = nodes.map(toLine);
    else if (scope === 'page')
      lines = nodes
        .filter(({ kind }) => kind !== 'text')
        .slice(0, CONTROLS_OF_A_PAGE)
        .map(toLine);
    else lines = withFrameRegion(nodes).map(toLine);
    const selection = scope === 'step' && selectionNote(this.observer.shadowRoots());
    if (selection) lines.unshift(selection);
    if (modal)
      lines.unshift({
        ...note(
          `Left out: ${modal.hidden} control${modal.hidden > 1 ? 's' : ''} behind ${describeBriefly(modal.element)}.`,
        ),
        behindModal: true,
      });
    return {
      documentKey: this.#documentKey,
      url: frameUrl(),
      lines,
      records: recordsOf(recorded, withText ? undefined : ROWS_OF_A_STEP),
      viewport: { width: innerWidth, height: innerHeight },
      ...outline(
        this.#cache.headings,
        nodes.some(({ kind }) => kind === 'region'),
      ),
      content: contentOf(),
      unprobed: this.#cache.listeners.unprobed,
      highestIndex: this.registry.highestIndex,
    };
  }

  /** The nodes that `find_text` would search. In a frame that has had no snapshot, it leaves nothing running. */
  readPage(): SnapshotNode[] {
    const cache = this.#cache ?? new PageCache(this.runId, this.observer);
    const { nodes } = survey(cache, undefined);
    if (cache !== this.#cache) cache.stop();
    return nodes;
  }

  assign(indexes: [ticket: number, index: number][]): void {
    for (const [ticket, index] of indexes) {
      const held = this.#tickets.get(ticket);
      if (held) this.registry.add(index, held.element, held.identity);
    }
    this.#tickets.clear();
  }

  stop(): void {
    this.staleness?.stop();
    this.#cache?.stop();
    this.staleness = undefined;
    this.#cache = undefined;
  }

  #linesAround(
    text: string,
    { passages, total, unshown }: ReturnType<typeof findPassages>,
    nodes: SnapshotNode[],
    toLine: (node: SnapshotNode) => Line,
  ): Line[] {
    let lastColumns = '';
    const lines = passages.flatMap(({ match, context }) => {
      const columns = columnsAround(match);
      const header = columns === lastColumns ? '' : columns;
      lastColumns = columns;
      const shallowest = Math.min(...context.map(({ depth }) => depth));
      return [
        note(
          `Match, ${context.some(({ matchLines }) => matchLines?.length) ? 'somewhere in a field ' : ''}${placeOf(match.box)}:`,
        ),
        ...(header ? [note(`Columns: ${header}`)] : []),
        ...context.map((node) => toLine({ ...node, depth: node.depth - shallowest })),
      ];
    });
    if (unshown > 0) lines.push(note(`${total} lines match in all. A longer text would narrow them.`));
    const hidingPlace = total === 0 && (findHiddenText(text)?.hint ?? (virtualRegions().length > 0 && UNBUILT));
    if (hidingPlace) lines.push(note(`No match on show. ${hidingPlace}`));
    return [...lines, ...nodes.filter(({ kind }) => kind === 'frame').map(toLine)];
  }

  #indexOf({ kind, element, surface }: SnapshotNode, rows: RowTexts, shown: boolean): number {
    this.registry.setSurface(element, surface);
    const known = this.registry.indexOf(element, rows, shown);
    if (known !== undefined) return known;
    this.#tickets.set(--this.#lastTicket, {
      element,
      identity: kind === 'region' ? undefined : identityOf(element, rows),
    });
    return this.#lastTicket;
  }
}
