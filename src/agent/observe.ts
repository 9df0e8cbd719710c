import type { PageState } from '../page/browser';
import type { Reading } from '../safety/carried-text';
import { parseUrl } from '../safety/sites';
import { pageFingerprint } from './fingerprint';
import { guardsOf } from './guards';
import type { Run } from './run';

/** Begins the next step: reads the page, and returns it with no secret in its text. */
export async function beginStep(run: Run, signal: AbortSignal): Promise<PageState> {
  const seen = await run.clock.measure('pageMs', () => run.browser.observe(signal));
  signal.throwIfAborted();
  const { sites, vault } = guardsOf(run.settings());
  const page = { ...seen, text: vault.redact(seen.text) };
  const { id, url, title } = page.current;
  const fingerprint = pageFingerprint(page);
  // A worker that died may not have stored its last reading.
  const isNew = fingerprint !== run.rememberedPage;
  run.rememberedPage = fingerprint;
  const seq = run.log.record({
    type: 'step_started',
    step: run.log.state.lastReplied + 1,
    page: sites.mayVisit(url) ? { id, url, title } : { id, url: parseUrl(url)?.origin ?? '', title: '' },
    fingerprint,
    documentKey: page.documentKey,
    frameOrigins: page.frameTexts?.flatMap((frame) => parseUrl(frame.url)?.origin ?? []),
    nextIndex: page.nextIndex,
  });
  if (isNew) rememberReading(run, seq, `${title}\n${page.text}`, page.frameTexts);
  return page;
}

/** Notes what the model gets to read here, so that the gate can tell when it is taken to another site. */
export function rememberReading(run: Run, seq: number, text: string, frames?: Reading[]): void {
  run.store.saveReading(
    seq,
    guardsOf(run.settings()).vault.redactDeep({ url: run.browser.currentTab().url, text, frames }),
  );
}
