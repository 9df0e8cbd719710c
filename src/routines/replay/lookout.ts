import { beginStep } from '../../agent/observe';
import type { Snapshot } from '../../page/browser';
import type { ElementInfo } from '../../page/element-info';
import { policyOf } from '../../policy/policy';
import { pageFingerprint } from '../../run/fingerprint';
import type { Run } from '../../run/session';
import { shownLines } from '../../text/words';
import { delay } from '../../time';

const FIRST_PAUSE_MS = 30;
const LONGEST_PAUSE_MS = 400;
/** How long a replay waits for a control or an effect, and how long if the page says that it is working. */
const PATIENCE_MS = 8000;
const LOADING_PATIENCE_MS = 30_000;
/** How long a page gets to come up with something better than a near fit, or to get past an obstacle by itself. */
const SETTLING_MS = 1200;
const LOADING =
  /^(loading|please wait|saving|sending|processing|working|searching|加载中|正在|请稍)\W*\p{L}{0,12}\W*$/iu;

export interface Waited {
  settled: boolean;
  /** This is the last look. */
  over: boolean;
}

/** A replay's eyes: it reads the page again and again while it waits, with no secret in what it gives back. */
export class Lookout {
  private constructor(
    private readonly run: Run,
    private readonly signal: AbortSignal,
    public page: Snapshot,
  ) {}

  static async begin(run: Run, signal: AbortSignal): Promise<Lookout> {
    return new Lookout(run, signal, await beginStep(run, signal));
  }

  /** Looks until `look` gives something, which it must when the wait is over. */
  async until<Value>(extraSeconds: number, look: (waited: Waited) => Promise<Value | undefined>): Promise<Value> {
    const began = performance.now();
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      const elapsed = performance.now() - began;
      const isLoading = elapsed > SETTLING_MS && shownLines(this.page.text).some((line) => LOADING.test(line));
      const over = elapsed > (isLoading ? LOADING_PATIENCE_MS : PATIENCE_MS) + 2000 * extraSeconds;
      const seen = await look({ settled: over || (elapsed > SETTLING_MS && !isLoading), over });
      if (seen !== undefined) return seen;
      await this.onPage(() => delay(pause, this.signal));
      await this.lookAgain();
    }
  }

  async controls(): Promise<ElementInfo[]> {
    const listed = this.page.dialog ? undefined : await this.onPage(() => this.run.browser.listControls(this.signal));
    return listed?.ok ? this.hide(listed.value) : [];
  }

  async focused(): Promise<ElementInfo[]> {
    const control = await this.onPage(() => this.run.browser.describe('focused', this.signal));
    return control.ok ? [this.hide(control.value)] : [];
  }

  async document(): Promise<string> {
    const text = await this.onPage(() => this.run.browser.readDocument(this.signal));
    return text.ok ? this.hide(text.value) : '';
  }

  private async lookAgain(): Promise<void> {
    const seen = await this.onPage(() => this.run.browser.observe(this.signal));
    this.page = { ...seen, text: this.hide(seen.text) };
    // The log must hold the page that the step is taken on, and need not hold every look.
    if (pageFingerprint(this.page) !== this.run.log.state.pageFingerprint)
      this.page = await beginStep(this.run, this.signal);
  }

  private hide<Value>(value: Value): Value {
    return policyOf(this.run.settings()).vault.redactDeep(value);
  }

  private onPage<Value>(work: () => Promise<Value>): Promise<Value> {
    return this.run.clock.measure('pageMs', work);
  }
}
