import type { ReadingWindow } from '../../page/snapshot';
import { gistOf } from '../../page/wording';
import { delay, within } from '../../time';
import type { PageWatch } from './page-watch';
import type { Piece } from './pieces';
import { survey } from './survey';

/** Long enough for something restless to show itself as such. */
const CONFIRM_MS = 300;

/** What a step saw, and the means to learn that the page has since gained something. */
export class StepView {
  #waiting = new AbortController();
  readonly #loads: Map<Element, number | undefined>;

  constructor(
    private readonly watch: PageWatch,
    private readonly window: ReadingWindow,
    private readonly pieces: Piece[],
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
    const { firstChangeAt } = this.watch.activity;
    if (firstChangeAt === undefined || !this.#differs()) return false;
    const unconfirmed = firstChangeAt + CONFIRM_MS - performance.now();
    if (unconfirmed <= 0) return true;
    await delay(unconfirmed, signal);
    return this.#differs();
  }

  #differs(): boolean {
    const signatureOf = ({ kind, text }: Piece): string => `${kind} ${gistOf(text)}`;
    const seen = Map.groupBy(this.pieces, signatureOf);
    const now = Map.groupBy(survey(this.watch, this.window).pieces, signatureOf);
    const hasLanded = ({ element }: Piece): boolean => this.watch.activity.hasLanded(element);
    for (const [signature, pieces] of now) {
      if (pieces.length > (seen.get(signature)?.length ?? 0) && pieces.some(hasLanded)) return true;
    }
    return this.pieces.some(
      (piece) =>
        piece.kind === 'frame' &&
        this.watch.loads.get(piece.element) !== this.#loads.get(piece.element) &&
        hasLanded(piece),
    );
  }
}
