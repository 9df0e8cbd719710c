import { fromBase64 } from '../../../src/base64';
import { notice } from '../../../src/notice';
import type { ElementInfo } from '../../../src/page/element-info';
import type { Gesture, RecorderReport } from '../../../src/page/gesture';
import type { Move } from '../../../src/routines/teaching/demonstration';
import { DEMONSTRATION_FILES } from '../../storage/demonstration';
import { saveFile } from '../../storage/files';
import type { RunTabs } from '../browser/run-tabs';
import type { MoveLog } from './move-log';
import type { PageReadings } from './page-readings';
import type { RecordedDocument } from './recorders';

type Report<Type> = Extract<RecorderReport, { type: Type }>;

/** Takes down what the recorders report. */
export class PageMoves {
  /** Resolves once the chosen files are stored. */
  filesStored: Promise<unknown> = Promise.resolve();
  /** By document, since one that comes back from the cache has a new recorder, which counts anew. */
  readonly #documents = new WeakMap<RecordedDocument, { moves: Map<number, Move>; indexes: Map<number, number> }>();
  /** Moves that were taken for idle clicks while the site was still answering the one before. */
  readonly #unwatched = new WeakSet<Move>();
  readonly #settled = new WeakSet<Move>();
  readonly #unplaced = new Map<ElementInfo, RecordedDocument>();
  #latest: { from: RecordedDocument; id: number } | undefined;
  #elements = 0;

  constructor(
    private readonly log: MoveLog,
    private readonly tabs: RunTabs,
    private readonly readings: PageReadings,
  ) {}

  take(from: RecordedDocument, report: Exclude<RecorderReport, Report<'listening' | 'moved' | 'flushed'>>): void {
    if (report.type === 'began') this.#begin(from, report);
    const move = this.#own(from).moves.get(report.id);
    if (!move) return;
    if (report.type === 'seen') this.#see(from, move, report);
    else if (report.type === 'gesture') this.#name(from, move, report.gesture);
    else if (report.type === 'released') void this.#settle(from, move, report.id);
    else if (report.type === 'ended') {
      move.mutated = report.changed && !this.#unwatched.has(move);
      move.effects.value = report.value ?? move.effects.value;
      // After settling, `changed` is known more exactly: the recorder's report also counts clocks and tickers.
      move.effects.changed ||= report.value !== undefined || (report.changed && !this.#settled.has(move));
    }
  }

  /** Has the latest gesture's frame report how it ended. A frame cannot see that the next gesture began in another. */
  endLatest(): void {
    this.#latest?.from.order({ type: 'settled', id: this.#latest.id });
  }

  /** Sets `framePath` on the targets whose frame was not known yet when they were recorded. */
  placeTargets(): void {
    for (const [target, frame] of this.#unplaced) {
      const path = this.readings.pathTo(frame);
      if (!path) continue;
      target.framePath = path;
      this.#unplaced.delete(target);
    }
  }

  #own(from: RecordedDocument): { moves: Map<number, Move>; indexes: Map<number, number> } {
    const own = this.#documents.get(from) ?? { moves: new Map(), indexes: new Map() };
    this.#documents.set(from, own);
    return own;
  }

  #begin(from: RecordedDocument, { id, idle }: Report<'began'>): void {
    if (this.#latest?.from !== from) this.endLatest();
    this.#latest = { from, id };
    const move = this.log.add(from.tabId);
    this.#own(from).moves.set(id, move);
    if (idle && this.log.open?.watch.isWaiting) this.#unwatched.add(move);
    else this.log.watch(move, from);
  }

  #see(from: RecordedDocument, move: Move, { page, title, target, leads }: Report<'seen'>): void {
    const tab = this.tabs.get(from.tabId);
    if (tab) move.pages.push(this.readings.around(tab, from, page, title));
    move.target = target && this.#numbered(from, target);
    this.log.insertBefore(
      move,
      leads.map((lead) => ({ what: lead.gesture, target: lead.target && this.#numbered(from, lead.target) })),
    );
  }

  #name(from: RecordedDocument, move: Move, gesture: Gesture): void {
    if (gesture.kind !== 'stray' && this.#unwatched.delete(move)) this.log.watch(move, from);
    move.what = gesture;
    if (gesture.kind === 'drag' && gesture.onto) gesture.onto = this.#numbered(from, gesture.onto);
    if (gesture.kind !== 'upload') return;
    const files = gesture.files.map(({ name, type, base64 }) => new File([fromBase64(base64)], name, { type }));
    gesture.files = gesture.files.map((file) => ({ ...file, base64: '' }));
    const stored = Promise.all(files.map((file) => saveFile(DEMONSTRATION_FILES, file))).catch(() => {
      move.what = { kind: 'gap', notice: notice('teach_gap_file') };
    });
    this.filesStored = Promise.all([this.filesStored, stored]);
  }

  async #settle(from: RecordedDocument, move: Move, id: number): Promise<void> {
    const isTyping = move.what?.kind === 'type';
    if (!(await this.log.settle(move, isTyping ? 'nothing' : 'reaction'))) return;
    this.#settled.add(move);
    from.order({ type: 'settled', id });
  }

  /** An element keeps one index through the recording, and no other has it. */
  #numbered(from: RecordedDocument, element: ElementInfo): ElementInfo {
    const { indexes } = this.#own(from);
    const index = indexes.get(element.index) ?? ++this.#elements;
    indexes.set(element.index, index);
    const target = { ...element, index };
    this.#unplaced.set(target, from);
    this.placeTargets();
    return target;
  }
}
