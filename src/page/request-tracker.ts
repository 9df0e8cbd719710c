interface Request {
  /** Method and URL without the query: the same for every round of a poll. */
  kind: string;
  startedAt: number;
  /** When the response last made progress. */
  heardAt?: number;
}

/** A response that nobody reads, and a stream, never finish: silence this long ends the wait for them. */
const SILENT_RESPONSE_MS = 300;
/** A request this old when an action starts is a long poll. */
const LONG_POLL_MS = 1000;
const POLL_ROUNDS = 3;
const MAX_KINDS = 500;

/** Tells the requests that an action caused from those that a page makes all the time. */
export class RequestTracker {
  private readonly inFlight = new Map<string, Request>();
  /** How often each kind of request has started with no action under way. */
  private readonly unprompted = new Map<string, number>();
  private actionStartedAt: number | undefined;

  get count(): number {
    return this.inFlight.size;
  }

  start(id: string, method: string, url: string, now: number): void {
    const kind = `${method} ${url.replace(/[?#].*/, '').slice(0, 200)}`;
    this.inFlight.set(id, { kind, startedAt: now });
    if (this.actionStartedAt === undefined) this.note(kind, 1);
  }

  hear(id: string, now: number): void {
    const request = this.inFlight.get(id);
    if (request) request.heardAt = now;
  }

  finish(id: string): void {
    this.inFlight.delete(id);
  }

  /** The document is gone, and its requests with it. */
  reset(): void {
    this.inFlight.clear();
    this.unprompted.clear();
  }

  beginAction(now: number): void {
    this.actionStartedAt = now;
    for (const { kind, startedAt, heardAt } of this.inFlight.values()) {
      if (heardAt === undefined && now - startedAt > LONG_POLL_MS) this.note(kind, POLL_ROUNDS);
    }
  }

  endAction(): void {
    this.actionStartedAt = undefined;
  }

  /** Whether a request that the current action caused is still under way. */
  isAwaited(now: number): boolean {
    const since = this.actionStartedAt ?? Number.POSITIVE_INFINITY;
    return [...this.inFlight.values()].some(
      ({ kind, startedAt, heardAt }) =>
        startedAt >= since &&
        (heardAt === undefined || now - heardAt < SILENT_RESPONSE_MS) &&
        (this.unprompted.get(kind) ?? 0) < POLL_ROUNDS,
    );
  }

  private note(kind: string, rounds: number): void {
    if (this.unprompted.size > MAX_KINDS) this.unprompted.clear();
    this.unprompted.set(kind, (this.unprompted.get(kind) ?? 0) + rounds);
  }
}
