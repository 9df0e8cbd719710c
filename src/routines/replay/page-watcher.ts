import { LOADING } from '../../lexicon/routines';
import { contentOf, NO_CONTENT, type PageContent } from '../../page/content';
import type { ElementInfo } from '../../page/element-info';
import type { Snapshot } from '../../page/snapshot';
import type { Session } from '../../run/session';
import { delay } from '../../time';

const FIRST_PAUSE_MS = 30;
const LONGEST_PAUSE_MS = 400;
/** How long a replay waits for a control or an effect, and how long if the page says that it is working. */
const PATIENCE_MS = 8000;
const LOADING_PATIENCE_MS = 30_000;
/** How long a page gets to show something better than a near match, or to get past a blocker by itself. */
const SETTLING_MS = 1200;

interface Waited {
  settled: boolean;
  /** This is the last check. */
  over: boolean;
}

/** Reads the page again and again while a replay waits. Its texts are redacted, as those of the recording were. */
export class PageWatcher {
  content: PageContent = NO_CONTENT;
  private wholeContent: PageContent | undefined;

  private constructor(
    private readonly session: Session,
    private readonly signal: AbortSignal,
    public page: Snapshot,
  ) {
    this.show(page);
  }

  static async begin(session: Session, signal: AbortSignal): Promise<PageWatcher> {
    return new PageWatcher(session, signal, await session.observe(signal));
  }

  get isLoading(): boolean {
    return this.content.texts.some((line) => LOADING.test(line));
  }

  /** Waits until `check` gives something, which it must when the wait is over. */
  async waitFor<Value>(extraSeconds: number, check: (waited: Waited) => Promise<Value | undefined>): Promise<Value> {
    const began = performance.now();
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      const elapsed = performance.now() - began;
      const isLoading = elapsed > SETTLING_MS && this.isLoading;
      const over = elapsed > (isLoading ? LOADING_PATIENCE_MS : PATIENCE_MS) + 2000 * extraSeconds;
      const seen = await check({ settled: over || (elapsed > SETTLING_MS && !isLoading), over });
      if (seen !== undefined) return seen;
      await this.session.read(() => delay(pause, this.signal));
      this.show(await this.session.observe(this.signal, { again: true }));
    }
  }

  async controls(): Promise<ElementInfo[]> {
    const listed = this.page.dialog
      ? undefined
      : await this.session.read((browser) => browser.listControls(this.signal));
    return listed?.ok ? this.redact(listed.value) : [];
  }

  async focused(): Promise<ElementInfo[]> {
    const control = await this.session.read((browser) => browser.describe('focused', this.signal));
    return control.ok ? [this.redact(control.value)] : [];
  }

  /** The whole page's content, including what is off screen. */
  async whole(): Promise<PageContent> {
    if (this.wholeContent || this.page.dialog) return this.wholeContent ?? NO_CONTENT;
    const read = await this.session.read((browser) => browser.readWhole(this.signal));
    this.wholeContent = read.ok ? this.redact(contentOf(read.value, this.session.policy.vault.redact)) : NO_CONTENT;
    return this.wholeContent;
  }

  private show(page: Snapshot): void {
    this.page = page;
    this.wholeContent = undefined;
    this.content = this.redact(contentOf(page.map, this.session.policy.vault.redact));
  }

  private redact<Value>(value: Value): Value {
    return this.session.policy.vault.redactDeep(value);
  }
}
