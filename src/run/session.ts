import type { ActionCall } from '../actions/action';
import type { Browser } from '../page/browser';
import { contentOf, NO_CONTENT, type PageContent, splitIntoTexts } from '../page/content';
import type { MapLine, Snapshot } from '../page/snapshot';
import { type Policy, policyOf } from '../policy/policy';
import { originOf } from '../url';
import { pageFingerprint } from './fingerprint';
import { type Performed, passGate } from './gate';
import type { RunLog } from './log';
import type { ModelServices, Run } from './run';

/** A driver's whole access to the browser: `observe` and `perform`, both recorded in the log. It needs no model. */
export class Session {
  /** The fingerprint of the page that was stored last. Not in the log: a worker that died may not have stored it. */
  private storedPage: string | undefined;

  constructor(readonly run: Run) {}

  get log(): RunLog {
    return this.run.log;
  }

  get policy(): Policy {
    return policyOf(this.run.settings());
  }

  /** Reads the page and begins the next step on it. `again` records nothing if the page reads as it did. */
  async observe(signal: AbortSignal, { again = false } = {}): Promise<Snapshot> {
    const snapshot = await this.read((browser) => browser.observe(signal));
    signal.throwIfAborted();
    const { sites, vault } = this.policy;
    if (snapshot.map) snapshot.map.lines = snapshot.map.lines.filter((line) => !selectsInSecret(line, vault));
    const fingerprint = pageFingerprint(snapshot, vault);
    if (again && fingerprint === this.log.state.pageFingerprint) return snapshot;
    const { current, map, nextIndex } = snapshot;
    const { id, url, title } = current;
    const { seq } = this.log.record({
      type: 'step_started',
      step: this.log.state.lastReplied + 1,
      page: sites.mayVisit(url) ? { id, url, title } : { id, url: originOf(url), title: '' },
      fingerprint,
      unreadable: snapshot.unreadable?.code,
      documentKey: map?.documentKey,
      frameOrigins: map?.frameUrls.map(originOf),
      nextIndex,
    });
    if (fingerprint !== this.storedPage) {
      const content = contentOf(map, vault.redact);
      this.saveReading(seq, { ...content, texts: [...splitIntoTexts([title], vault.redact), ...content.texts] });
    }
    this.storedPage = fingerprint;
    return snapshot;
  }

  /** Takes one action through the gate. */
  async perform(call: ActionCall, signal: AbortSignal, services?: ModelServices): Promise<Performed> {
    const performed = await passGate(this.run, call, signal, services);
    if ('finished' in performed && performed.report?.pageTexts) {
      const texts = splitIntoTexts(performed.report.pageTexts, this.policy.vault.redact);
      this.saveReading(performed.finished.seq, { ...NO_CONTENT, texts, rows: performed.report.pageRows });
    }
    return performed;
  }

  /** A closer look at the page, which changes nothing and is not recorded. */
  read<Value>(look: (browser: Browser) => Promise<Value>): Promise<Value> {
    return this.run.clock.measure('pageMs', () => look(this.run.browser));
  }

  private saveReading(seq: number, content: PageContent): void {
    this.run.store.saveReading(this.policy.vault.redactDeep({ seq, content }));
  }
}

/** A part of a secret would not be redacted, so a selection in or next to one is not quoted. */
function selectsInSecret(line: MapLine, { redact }: Policy['vault']): boolean {
  return (
    line.kind === 'note' && line.selection !== undefined && redact(line.selection.around) !== line.selection.around
  );
}
