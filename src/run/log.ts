import type { Settings } from '../agent/settings';
import { policyOf } from '../policy/policy';
import { type EventBody, eventBodySchema, type RunEvent } from './events';
import { applyToState, type RunState } from './state';
import type { RunSummary } from './summary';

/** Fields that hold one of our own words. A secret may be such a word, and hiding it there would break the event. */
const OWN_WORDS = new Set(['type', 'status', 'outcome', 'purpose', 'kind', 'code', 'origin', 'key', 'allowance']);

/** Long enough for a step's events to share the two writes that it waits for: before it acts, and before it asks. */
const WRITE_DELAY_MS = 80;

export class StorageFailure extends Error {}

/** The one way into a run's list of events. No secret gets past it. */
export class RunLog {
  /** Recorded, and not on their way to storage yet. */
  readonly unwritten: RunEvent[] = [];
  private dueWrite: ReturnType<typeof setTimeout> | undefined;
  private writing: Promise<void> = Promise.resolve();

  constructor(
    public state: RunState,
    private readonly settings: () => Settings,
    private readonly write: (summary: RunSummary, events: RunEvent[]) => Promise<void>,
  ) {}

  /** Takes effect at once, and is stored soon, together with the events recorded right after it. Returns its `seq`. */
  record(body: EventBody): number {
    const event: RunEvent = { ...this.withoutSecrets(body), seq: this.state.seq + 1, at: Date.now() };
    this.state = applyToState(this.state, event);
    this.unwritten.push(event);
    // A failed write is tried again by the next one, and reported to whoever awaits `flush`.
    this.dueWrite ??= setTimeout(() => this.flush().catch(() => {}), WRITE_DELAY_MS);
    return event.seq;
  }

  /** Resolves once everything recorded so far is stored. */
  flush(): Promise<void> {
    clearTimeout(this.dueWrite);
    this.dueWrite = undefined;
    const write = (): Promise<void> => this.writeUnwritten();
    this.writing = this.writing.then(write, write);
    return this.writing;
  }

  private async writeUnwritten(): Promise<void> {
    const events = this.unwritten.splice(0);
    if (!events.length) return;
    try {
      await this.write(this.state.summary, events);
    } catch (cause) {
      this.unwritten.unshift(...events);
      throw new StorageFailure('The run could not be stored.', { cause });
    }
  }

  private withoutSecrets(body: EventBody): EventBody {
    const settings = this.settings();
    if (!settings.secrets.length) return body;
    const { vault } = policyOf(settings);
    const redacted: unknown = JSON.parse(JSON.stringify(body), (key, value: unknown) =>
      typeof value === 'string' && !OWN_WORDS.has(key) ? vault.redact(value) : value,
    );
    return eventBodySchema.parse(redacted);
  }
}
