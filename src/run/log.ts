import { type PolicySettings, policyOf } from '../policy/policy';
import { type EventBody, type EventOf, eventBodySchema, type RunEvent } from './events';
import { withShortUrls } from './short-urls';
import { applyToState, type RunState, stateOf } from './state';
import type { RunSummary } from './summary';

/** Fields that hold one of our own words. A secret may be such a word, and hiding it there would break the event. */
const OWN_WORDS = new Set([
  'type',
  'status',
  'outcome',
  'purpose',
  'kind',
  'code',
  'rule',
  'cause',
  'unreadable',
  'origin',
  'key',
  'allowance',
  'unit',
  'opened',
  'focus',
  'slight',
  'next',
]);

/** Long enough for a step's events to share the two writes that it waits for: before it acts, and before it asks. */
const WRITE_DELAY_MS = 80;

/** What a driver knows of a run. It is folded from the events as they come, so it outlives the worker. */
export interface Projection<Value> {
  initial: Value;
  /** `state` is the run's before this event. */
  apply(value: Value, event: RunEvent, state: RunState): Value;
}

/** A projection of a run that has no open log. */
export function project<Value>(projection: Projection<Value>, events: RunEvent[]): Value {
  let [value, state] = [projection.initial, stateOf('', [])];
  for (const event of events) [value, state] = [projection.apply(value, event, state), applyToState(state, event)];
  return value;
}

export class StorageFailure extends Error {}

/** The one way into a run's list of events. No secret gets past it. */
export class RunLog {
  /** Recorded, and not on their way to storage yet. */
  readonly unwritten: RunEvent[] = [];
  private dueWrite: ReturnType<typeof setTimeout> | undefined;
  private writing: Promise<void> = Promise.resolve();
  private readonly projected: Map<Projection<unknown>, unknown>;
  state: RunState;

  constructor(
    runId: string,
    stored: RunEvent[],
    projections: Projection<unknown>[],
    private readonly settings: () => PolicySettings,
    private readonly write: (summary: RunSummary, events: RunEvent[]) => Promise<void>,
  ) {
    this.state = stateOf(runId, []);
    this.projected = new Map(projections.map((projection) => [projection, projection.initial]));
    for (const event of stored) this.apply(event);
  }

  /** The current value of one of the projections that the log was opened with. */
  get<Value>(projection: Projection<Value>): Value {
    return this.projected.get(projection) as Value;
  }

  /** Takes effect at once, and is stored soon, together with the events recorded right after it. */
  record<Type extends EventBody['type']>(body: EventBody & { type: Type }): EventOf<Type> {
    const event: RunEvent = { ...withShortUrls(this.withoutSecrets(body)), seq: this.state.seq + 1, at: Date.now() };
    this.apply(event);
    this.unwritten.push(event);
    // A failed write is tried again by the next one, and reported to whoever awaits `flush`.
    this.dueWrite ??= setTimeout(() => this.flush().catch(() => {}), WRITE_DELAY_MS);
    return event as EventOf<Type>;
  }

  /** Resolves once everything recorded so far is stored. */
  flush(): Promise<void> {
    clearTimeout(this.dueWrite);
    this.dueWrite = undefined;
    const write = (): Promise<void> => this.writeUnwritten();
    this.writing = this.writing.then(write, write);
    return this.writing;
  }

  private apply(event: RunEvent): void {
    for (const [projection, value] of this.projected)
      this.projected.set(projection, projection.apply(value, event, this.state));
    this.state = applyToState(this.state, event);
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
