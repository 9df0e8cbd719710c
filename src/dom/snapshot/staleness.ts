import type { ReadingWindow } from '../../page/snapshot';
import { gistOf, withoutTimes } from '../../text/volatile';
import { delay, within } from '../../time';
import type { SnapshotNode } from './nodes';
import type { PageCache } from './page-cache';
import { survey } from './survey';

/** Long enough for something restless to show itself as such. */
const CONFIRM_MS = 300;
/** A figure that replaces another is a result if it then stands for longer than a counter's tick. */
const FIGURE_STANDS_MS = 1200;

/** What a step saw, and the means to learn that the page has since gained something. */
export class StepView {
  #waiting = new AbortController();
  readonly #loads: Map<Element, number | undefined>;

  constructor(
    private readonly watch: PageCache,
    private readonly window: ReadingWindow,
    private readonly pieces: SnapshotNode[],
  ) {
    watch.activity.reset();
    this.#loads = new Map(
      pieces.filter(({ kind }) => kind === 'frame').map(({ element }) => [element, watch.loads.get(element)]),
    );
  }

  stopAwaiting(): void {
    this.#waiting.abort();
    this.#waiting = new AbortController();
  }

  async awaitNewContent(ms: number): Promise<boolean> {
    const { signal } = this.#waiting;
    const deadline = performance.now() + ms;
    try {
      this.watch.flush();
      for (;;) {
        if (await this.#hasNewContent(signal)) return true;
        const left = deadline - performance.now();
        if (left <= 0) return false;
        // Once anything has changed, silence matters too: it ends a spell of restlessness.
        if (this.watch.activity.firstChangeAt !== undefined) await delay(CONFIRM_MS, signal);
        else await within(left, new Promise<void>((wake) => Object.assign(this.watch, { onChange: wake })), signal);
      }
    } catch (error) {
      if (signal.aborted) return false;
      throw error;
    }
  }

  async #hasNewContent(signal: AbortSignal): Promise<boolean> {
    const unconfirmed = this.#confirmedAt() - performance.now();
    if (unconfirmed === Infinity) return false;
    if (unconfirmed <= 0) return true;
    await delay(Math.ceil(unconfirmed) + 1, signal);
    return this.#confirmedAt() <= performance.now();
  }

  /** From when on what has changed counts as new content, if it stays as it is. Infinity if nothing would. */
  #confirmedAt(): number {
    const { activity, loads } = this.watch;
    if (activity.firstChangeAt === undefined) return Infinity;
    const now = survey(this.watch, this.window).pieces;
    const landings = (pieces: SnapshotNode[], onlyOnce?: boolean): number[] =>
      pieces.flatMap(({ element }) => activity.landedAt(element, onlyOnce) ?? []);
    const reloaded = this.pieces.filter(
      ({ kind, element }) => kind === 'frame' && loads.get(element) !== this.#loads.get(element),
    );
    if (landings([...this.#gainedIn(now, gistOf), ...reloaded]).length > 0) return activity.firstChangeAt + CONFIRM_MS;
    return Math.min(...landings(this.#gainedIn(now, withoutTimes), true)) + FIGURE_STANDS_MS;
  }

  /** The pieces of which there are more now than the step saw. */
  #gainedIn(now: SnapshotNode[], essenceOf: (text: string) => string): SnapshotNode[] {
    const signatureOf = ({ kind, text }: SnapshotNode): string => `${kind} ${essenceOf(text)}`;
    const seen = Map.groupBy(this.pieces, signatureOf);
    return [...Map.groupBy(now, signatureOf)].flatMap(([signature, pieces]) =>
      pieces.length > (seen.get(signature)?.length ?? 0) ? pieces : [],
    );
  }
}
