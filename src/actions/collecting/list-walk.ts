// Moves through a list, by scrolling and by its control for more, and gathers the rows on the way.
import { notice } from '../../notice';
import type { ListReading } from '../../page/collecting';
import type { Failure, Result } from '../../result';
import { type ActionCall, type ActionContext, isCallOf, type Report } from '../action';
import { clickElement } from '../click-element';
import { goToUrl } from '../go-to-url';
import { reload } from '../reload';
import { scrollDown, scrollUp } from '../scroll';
import { redacted } from './columns';
import { type Batch, type GatheredRows, type ListPlan, pageKeyOf } from './gathered-rows';
import { backOff, faultOf, lookUntil, pauseAtBlocker, RATE_LIMITED } from './obstacles';
import { newAfterPress, newAfterScroll, overlapOf } from './overlap';

export type Ending =
  | { kind: 'scrolled_to_end' | 'no_next' | 'same_rows' | 'earlier_page' | 'empty_page' | 'still_loading' | 'limit' }
  | { kind: 'cut_off'; why: Failure };

const PATIENCE_MS = {
  /** An endless list may wait a moment before it asks for more. */
  end: 1200,
  /** "Load more" may be gone while it works. */
  control: 800,
  press: 2500,
  /** A new worker knows nothing of the requests that are under way. */
  resume: 5000,
  busy: 15_000,
};
const MOST_IDLE_SCROLLS = 40;
const NUDGE_PIXELS = 1500;

function cutOff(code: Failure['code'], message: string): Ending {
  return { kind: 'cut_off', why: { code, message } };
}

export class ListWalk {
  /** The latest reading that found the list. */
  #reading: ListReading | undefined;
  /** Why the latest reading failed. */
  #unreadable: Failure | undefined;
  #isRetry = false;
  /** The latest page came as a new document, and so has its pager from the start. */
  #hasLoaded = false;

  constructor(
    private readonly context: ActionContext,
    private readonly plan: ListPlan,
    private readonly gathered: GatheredRows,
    private readonly mostRows: number,
  ) {}

  async run(): Promise<Ending> {
    let ending = this.gathered.rows.length > 0 ? await this.#resume() : await this.#begin();
    while (!ending) ending = (await this.#scrollThrough()) ?? (await this.#turnPage());
    return ending;
  }

  get #isFull(): boolean {
    return this.gathered.rows.length >= this.mostRows;
  }

  async #read(after = this.gathered.tail): Promise<ListReading | undefined> {
    const { browser, files, signal } = this.context;
    const read = await browser.lists.readRows(this.plan.pattern, after, signal);
    this.#unreadable = read.ok ? undefined : read.error;
    this.#reading =
      read.ok && read.value
        ? {
            ...read.value,
            rows: read.value.rows.map((row) => redacted({ ...row, url: files.redact(row.url) }, files.redact)),
            skipped: read.value.skipped.map(({ key, text }) => ({ key, text: files.redact(text) })),
          }
        : undefined;
    return this.#reading;
  }

  async #add(
    { skipped, groups, url }: ListReading,
    added: Omit<Batch, 'skipped' | 'groups' | 'url' | 'tabUrl' | 'at'>,
  ): Promise<void> {
    const { gathered } = this;
    const { browser, composer, signal } = this.context;
    if (added.rows.length === 0 && skipped.every(({ key }) => gathered.skipped.has(key))) return;
    const batch: Batch = { ...added, skipped, groups, url, tabUrl: browser.currentTab().url, at: Date.now() };
    signal.throwIfAborted();
    await composer.note(batch);
    gathered.add(batch);
    signal.throwIfAborted();
    composer.showProgress(notice('collect_progress_rows', { rows: gathered.rows.length, pages: gathered.presses + 1 }));
  }

  /** A virtual list has not drawn the rows above its view. */
  async #fromTop(reading: ListReading | undefined): Promise<ListReading | undefined> {
    const { index, top = 0, roomAbove } = reading?.scroll ?? {};
    if (!roomAbove || top === 0) return reading;
    await this.context.composer.perform(scrollUp.call({ index, amount: top }));
    return lookUntil(
      () => this.#read([]),
      (now) => Boolean(now?.rows.length && !now.scroll?.roomAbove),
      (now) => (now?.busy ? PATIENCE_MS.busy : PATIENCE_MS.control),
      this.context.signal,
    );
  }

  async #begin(): Promise<Ending | undefined> {
    const reading = await this.#fromTop(await this.#read());
    if (!reading?.rows.length) return this.#lost();
    await this.#add(reading, { rows: reading.rows, isNewPage: true });
    return undefined;
  }

  #lost(): Ending {
    return {
      kind: 'cut_off',
      why: this.#unreadable ?? { code: 'not_found', message: 'the page shows no rows like the example' },
    };
  }

  /** Whether the reading takes up where the gathered rows end. */
  #isInPlace(reading: ListReading | undefined): boolean {
    const { rows, tail } = this.gathered;
    return (
      reading !== undefined &&
      (reading.continues ||
        (reading.rows.length > 0 && overlapOf(rows, reading.rows) >= Math.min(tail.length, reading.rows.length)))
    );
  }

  /** The last action before the break may or may not have happened. */
  async #resume(): Promise<Ending | undefined> {
    const { answered, wasPaused, latest } = this.context.composer;
    if (answered && !answered.ok) return { kind: 'cut_off', why: answered.error };
    if (this.#isFull) return undefined;
    const isOpen = latest !== undefined && latest.at >= this.gathered.at;
    const wasTurning = isOpen && (isCallOf(clickElement, latest.call) || isCallOf(reload, latest.call));
    if (wasTurning && !wasPaused && (await this.#takePage(PATIENCE_MS.resume)) === 'taken') return undefined;
    const reading = await this.#read();
    this.#isRetry = wasTurning;
    return this.#isInPlace(reading) ? undefined : this.#rewind();
  }

  /** Loads the last page that was read. A list that keeps its place only in memory is walked again up to there. */
  async #rewind(): Promise<Ending | undefined> {
    const { composer, signal } = this.context;
    this.#isRetry = false;
    let acted = await composer.perform(goToUrl.call({ url: this.gathered.tabUrl }));
    const first = await lookUntil(
      () => this.#read(),
      (now) => Boolean(now?.continues || now?.rows.length),
      () => PATIENCE_MS.press,
      signal,
    );
    if (!first) await pauseAtBlocker(this.context, acted, false);
    let [presses, lastTop] = [0, -1];
    for (let reading = first; reading && acted.ok; reading = await this.#read()) {
      if (this.#isInPlace(reading)) return undefined;
      const { scroll } = reading;
      const scrolls = scroll?.step && scroll.top !== lastTop && (!this.plan.next || scroll.roomBelow);
      const call = scrolls
        ? scrollDown.call({ index: scroll.index, amount: scroll.step })
        : presses < this.gathered.presses && (await this.#pressOfNext(presses++));
      if (!call) break;
      lastTop = scrolls ? scroll.top : -1;
      acted = await composer.perform(call);
    }
    return acted.ok
      ? cutOff('page_changed', 'after a break, the place in the list could not be found again')
      : { kind: 'cut_off', why: acted.error };
  }

  /** Adds the rows that scrolling has brought, and says how many. Undefined if the list is gone or has jumped. */
  async #takeScrolled(patienceMs: number): Promise<number | undefined> {
    const fresh = (reading: ListReading | undefined): ListReading['rows'] | undefined =>
      reading && newAfterScroll(this.gathered.rows, reading);
    const reading = await lookUntil(
      () => this.#read(),
      (now) => Boolean(fresh(now)?.length),
      (now) =>
        now?.busy && !now.scroll?.step
          ? PATIENCE_MS.busy
          : fresh(now) && !now?.busy
            ? patienceMs
            : Math.max(patienceMs, PATIENCE_MS.control),
      this.context.signal,
    );
    const rows = fresh(reading);
    if (reading && rows) await this.#add(reading, { rows });
    return rows?.length;
  }

  /** Undefined once this page has no more rows, and there is a control to try. */
  async #scrollThrough(): Promise<Ending | undefined> {
    const { browser, composer } = this.context;
    let acted: Result<Report> | undefined;
    let fault: Failure | undefined;
    let [since, retries, idleScrolls] = [Date.now(), 0, 0];
    for (let lastTop = -1; !this.#isFull; ) {
      const { scroll, busy } = this.#reading ?? {};
      if (this.plan.next && !scroll?.roomBelow && !busy) return undefined;
      // What follows a list may itself be endless.
      const isPast = idleScrolls >= MOST_IDLE_SCROLLS;
      if (isPast && scroll?.roomBelow)
        return cutOff('error', 'the list has room for more rows, but scrolling drew none');
      const moves = scroll !== undefined && scroll.step > 0 && scroll.top !== lastTop && !isPast;
      if (moves) {
        lastTop = scroll.top;
        acted = await composer.perform(scrollDown.call({ index: scroll.index, amount: scroll.step }));
        if (!acted.ok) return { kind: 'cut_off', why: acted.error };
        fault = faultOf(acted) ?? fault;
      }
      const added = await this.#takeScrolled(moves || this.plan.next ? 0 : PATIENCE_MS.end);
      if (added === undefined) {
        await pauseAtBlocker(this.context, acted, this.#reading !== undefined);
        return this.#reading
          ? cutOff('page_changed', 'the list jumped, so that rows would have been missed')
          : this.#lost();
      }
      if (added > 0) [fault, since, retries, lastTop] = [undefined, Date.now(), 0, -1];
      idleScrolls = added > 0 ? 0 : idleScrolls + 1;
      if (added > 0 || moves) continue;

      const throttled = browser.throttledSince(since);
      if (throttled && scroll) {
        if (!(await backOff(this.context, throttled.retryAfter, retries++)))
          return { kind: 'cut_off', why: RATE_LIMITED };
        [fault, since, lastTop, idleScrolls] = [undefined, Date.now(), -1, 0];
        // The page asks again only when its end comes into view again.
        await composer.perform(scrollUp.call({ index: scroll.index, amount: NUDGE_PIXELS }));
        await this.#takeScrolled(0);
        continue;
      }
      if (this.plan.next && !fault) return undefined;
      await pauseAtBlocker(this.context, acted, true);
      if (fault) return { kind: 'cut_off', why: fault };
      return { kind: this.#reading?.busy ? 'still_loading' : 'scrolled_to_end' };
    }
    return { kind: 'limit' };
  }

  async #pressOfNext(presses = this.gathered.presses): Promise<ActionCall | undefined> {
    const { browser, signal } = this.context;
    const { next } = this.plan;
    if (!next) return undefined;
    const found = await lookUntil(
      () => browser.lists.findNext(next, presses, signal),
      (now) => now.ok && now.value !== undefined,
      () => (this.#hasLoaded ? 0 : PATIENCE_MS.control),
      signal,
    );
    this.#unreadable = found.ok ? undefined : found.error;
    return found.ok && found.value ? clickElement.call({ index: found.value.index }) : undefined;
  }

  /** Adds the rows that a press has brought. */
  async #takePage(patienceMs: number): Promise<'taken' | 'same_rows' | 'earlier_page' | 'empty_page'> {
    const { gathered } = this;
    const hasNews = (now: ListReading | undefined): boolean =>
      now !== undefined && newAfterPress(now.continues ? [] : gathered.page, now).rows.length > 0;
    const shown = await lookUntil(
      () => this.#read(),
      hasNews,
      (now) => (now?.busy && patienceMs ? PATIENCE_MS.busy : patienceMs),
      this.context.signal,
    );
    if (!shown || (!shown.continues && shown.rows.length === 0)) return 'empty_page';
    if (!hasNews(shown)) return 'same_rows';
    const page = shown.continues ? [] : gathered.page;
    const reading = (newAfterPress(page, shown).isNewPage && (await this.#fromTop(shown))) || shown;
    const turn = newAfterPress(page, reading);
    if (turn.isNewPage && gathered.pageKeys.has(pageKeyOf(reading.rows))) return 'earlier_page';
    await this.#add(reading, { ...turn, isPressed: true, isRetried: this.#isRetry && !this.#hasLoaded });
    this.#isRetry = false;
    return 'taken';
  }

  async #turnPage(): Promise<Ending | undefined> {
    const { browser, composer } = this.context;
    let call = await this.#pressOfNext();
    if (!call) return this.#unreadable ? this.#lost() : { kind: 'no_next' };
    for (let retries = 0; call; retries++) {
      const since = Date.now();
      const acted = await composer.perform(call);
      if (!acted.ok && !browser.throttledSince(since)) {
        // A pager that is drawn anew as its page loads has other elements.
        const isRedrawn = acted.error.code === 'gone' || acted.error.code === 'replaced';
        call = isRedrawn && retries < 2 ? await this.#pressOfNext() : undefined;
        if (call) continue;
        await pauseAtBlocker(this.context, acted, true);
        return { kind: 'cut_off', why: acted.error };
      }
      const fault = faultOf(acted);
      this.#hasLoaded = acted.ok && acted.value.effects?.navigatedTo !== undefined;
      const isErrorPage = !acted.ok || acted.value.effects?.pageStatus !== undefined;
      const patienceMs = fault?.code === 'timeout' ? PATIENCE_MS.busy : fault ? 0 : PATIENCE_MS.press;
      const turned = isErrorPage ? 'empty_page' : await this.#takePage(patienceMs);
      if (turned === 'taken') return undefined;
      const throttled = browser.throttledSince(since);
      if (!throttled) {
        await pauseAtBlocker(this.context, acted, turned !== 'empty_page');
        if (fault) return { kind: 'cut_off', why: fault };
        // It may say that there are no more rows, or that they could not be loaded.
        if (this.#reading) await this.#add(this.#reading, { rows: [] });
        return this.#unreadable ? this.#lost() : { kind: this.#reading?.busy ? 'still_loading' : turned };
      }
      if (!(await backOff(this.context, throttled.retryAfter, retries))) break;
      // The page may have asked again by itself.
      if (!isErrorPage && (await this.#takePage(0)) === 'taken') return undefined;
      call = await this.#retryAfter(turned !== 'empty_page');
    }
    return { kind: 'cut_off', why: RATE_LIMITED };
  }

  async #retryAfter(isListShown: boolean): Promise<ActionCall | undefined> {
    if (this.context.browser.currentTab().url !== this.gathered.tabUrl) return reload.call({});
    this.#isRetry = true;
    return isListShown || !(await this.#rewind()) ? this.#pressOfNext() : undefined;
  }
}
