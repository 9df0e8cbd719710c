import type { FrameSnapshot, Line, SnapshotRequest, TextLine } from '../../page/snapshot';
import { randomKey } from '../frame-links';
import { frameUrl } from '../frame-url';
import { type Identity, identityOf, type RowTexts } from '../identity';
import { describeBriefly } from '../names';
import type { Registry } from '../registry';
import { type Box, viewportBox } from '../visibility';
import { hidingPlaceOf } from './hidden-matches';
import { lineOf } from './lines';
import { indent, type SnapshotNode } from './nodes';
import { outline } from './outline';
import { PageCache } from './page-cache';
import { findMatches } from './search';
import { StepView } from './staleness';
import { survey, wholeViewport } from './survey';

const CONTROLS_OF_A_PAGE = 5000;

function contentOf(): FrameSnapshot['content'] {
  if (document.contentType === 'application/pdf') return 'pdf';
  if (location.href === 'about:blank' && !document.body?.firstChild) return 'empty';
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

/** A frame that scrolls is a scrollable region of the page around it. */
function withFrameRegion(pieces: SnapshotNode[]): SnapshotNode[] {
  const element = document.scrollingElement;
  if (window === top || !element || element.scrollHeight <= element.clientHeight + 4) return pieces;
  return [{ kind: 'region', element, text: '', box: viewportBox(), depth: 0, floating: false }, ...indent(pieces)];
}

/** Makes the snapshots of one frame for one run. */
export class Snapshotter {
  /** What the last step saw. */
  view: StepView | undefined;
  #watch: PageCache | undefined;
  #tickets = new Map<number, { element: Element; identity: Identity | undefined }>();
  #lastTicket = 0;
  readonly #documentKey = randomKey();

  constructor(
    private readonly runId: string,
    private readonly registry: Registry,
  ) {}

  snapshot({ scope, find, window = wholeViewport() }: SnapshotRequest): FrameSnapshot {
    this.#watch ??= new PageCache(this.runId, () => this.registry.edits);
    this.#tickets.clear();
    const surveyed = document.documentElement
      ? survey(this.#watch, scope === 'page' ? undefined : window)
      : { pieces: [] };
    const { pieces, modal } = surveyed;
    if (scope === 'step') {
      this.view?.stopAwaiting();
      this.view = new StepView(this.#watch, window, pieces);
    }
    const rows: RowTexts = new Map();
    const toLine = (piece: SnapshotNode): Line =>
      lineOf(piece, window, () => this.#indexOf(piece, rows, scope === 'step'));
    let lines: Line[];
    if (find !== undefined) lines = this.#linesAround(find, pieces, toLine);
    else if (scope === 'page')
      lines = pieces
        .filter(({ kind }) => kind !== 'text')
        .slice(0, CONTROLS_OF_A_PAGE)
        .map(toLine);
    else lines = withFrameRegion(pieces).map(toLine);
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
      viewport: { width: innerWidth, height: innerHeight },
      ...outline(
        this.#watch,
        pieces.some(({ kind }) => kind === 'region'),
      ),
      content: contentOf(),
      unprobed: this.#watch.listeners.unprobed,
      highestIndex: this.registry.highestIndex,
    };
  }

  assign(indexes: [ticket: number, index: number][]): void {
    for (const [ticket, index] of indexes) {
      const held = this.#tickets.get(ticket);
      if (held) this.registry.add(index, held.element, held.identity);
    }
    this.#tickets.clear();
  }

  stop(): void {
    this.view?.stopAwaiting();
    this.#watch?.stop();
    this.view = undefined;
    this.#watch = undefined;
  }

  #linesAround(text: string, pieces: SnapshotNode[], toLine: (piece: SnapshotNode) => Line): Line[] {
    const { passages, total } = findMatches(
      pieces.filter(({ kind }) => kind !== 'frame'),
      text,
    );
    const lines = passages.flatMap(({ match, context }) => {
      const shallowest = Math.min(...context.map(({ depth }) => depth));
      return [
        note(`Match, ${placeOf(match.box)}:`),
        ...context.map((piece) => toLine({ ...piece, depth: piece.depth - shallowest })),
      ];
    });
    if (total > passages.length) lines.push(note(`${total} lines match in all. A longer text would narrow them.`));
    const hidingPlace = total === 0 && hidingPlaceOf(text);
    if (hidingPlace) lines.push(note(`No match on show. ${hidingPlace}`));
    return [...lines, ...pieces.filter(({ kind }) => kind === 'frame').map(toLine)];
  }

  #indexOf({ kind, element, aim }: SnapshotNode, rows: RowTexts, shown: boolean): number {
    this.registry.setAim(element, aim);
    const known = this.registry.indexOf(element, rows, shown);
    if (known !== undefined) return known;
    this.#tickets.set(--this.#lastTicket, {
      element,
      identity: kind === 'region' ? undefined : identityOf(element, rows),
    });
    return this.#lastTicket;
  }
}
