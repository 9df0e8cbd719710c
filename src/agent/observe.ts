import type { Snapshot } from '../page/browser';
import type { Reading } from '../policy/exfiltration';
import { policyOf } from '../policy/policy';
import { pageFingerprint } from '../run/fingerprint';
import type { Run } from '../run/session';

/** Begins the next step: reads the page, and returns it with no secret in its text. */
export async function beginStep(run: Run, signal: AbortSignal): Promise<Snapshot> {
  const seen = await run.clock.measure('pageMs', () => run.browser.observe(signal));
  signal.throwIfAborted();
  const { sites, vault } = policyOf(run.settings());
  const page = { ...seen, text: vault.redact(seen.text) };
  const { id, url, title } = page.current;
  const fingerprint = pageFingerprint(page);
  // A worker that died may not have stored its last reading.
  const isNew = fingerprint !== run.rememberedPage;
  run.rememberedPage = fingerprint;
  const seq = run.log.record({
    type: 'step_started',
    step: run.log.state.lastReplied + 1,
    page: sites.mayVisit(url) ? { id, url, title } : { id, url: URL.parse(url)?.origin ?? '', title: '' },
    fingerprint,
    documentKey: page.documentKey,
    frameOrigins: page.frameTexts?.flatMap((frame) => URL.parse(frame.url)?.origin ?? []),
    nextIndex: page.nextIndex,
  });
  if (isNew) rememberReading(run, seq, `${title}\n${page.text}`, page.frameTexts);
  return page;
}

/** Notes what the model gets to read here, so that the gate can tell when it is taken to another site. */
export function rememberReading(run: Run, seq: number, text: string, frames?: Reading[]): void {
  run.store.saveReading(
    seq,
    policyOf(run.settings()).vault.redactDeep({ url: run.browser.currentTab().url, text, frames }),
  );
}
