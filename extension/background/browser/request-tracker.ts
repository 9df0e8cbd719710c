import { withoutQuery } from '../../../src/url';

interface Request {
  /** Method and URL without the query: the same for every round of a poll. */
  kind: string;
  startedAt: number;
  /** When the response last made progress. */
  progressAt?: number;
}

/** A response that nobody reads, and a stream, never finish: silence this long ends the wait for them. */
const SILENT_RESPONSE_MS = 300;
/** An app may post everything to one address, polls too. Its posts count for this long after an action begins. */
const SHARED_ADDRESS_MS = 1000;
const POLL_ROUNDS = 3;
const MAX_REMEMBERED = 500;

function count(counts: Map<string, number>, key: string, times: number): number {
  if (counts.size > MAX_REMEMBERED) counts.clear();
  const total = (counts.get(key) ?? 0) + times;
  counts.set(key, total);
  return total;
}

/** Tells the requests that an action caused from a page's background polling. */
export class RequestTracker {
  private readonly inFlight = new Map<string, Request>();
  /** How often each kind of request has been made between actions. */
  private readonly background = new Map<string, number>();
  /** How often each exact address has been fetched during this action. */
  private readonly repeats = new Map<string, number>();
  private actionStartedAt: number | undefined;

  start(id: string, method: string, url: string, now: number): void {
    const kind = `${method} ${withoutQuery(url).slice(0, 200)}`;
    this.inFlight.set(id, { kind, startedAt: now });
    if (this.actionStartedAt === undefined) count(this.background, kind, 1);
    else if (method === 'GET' && count(this.repeats, url.replace(/\d{10,}|0\.\d+/g, ''), 1) >= POLL_ROUNDS) {
      count(this.background, kind, POLL_ROUNDS);
    }
  }

  progress(id: string, now: number): void {
    const request = this.inFlight.get(id);
    if (request) request.progressAt = now;
  }

  finish(id: string): void {
    this.inFlight.delete(id);
  }

  /** The document is gone, and its requests with it. */
  reset(): void {
    this.inFlight.clear();
    this.background.clear();
    this.repeats.clear();
  }

  beginAction(now: number): void {
    this.actionStartedAt = now;
    this.repeats.clear();
    // What the last action caused has been waited for, so a request that is still unanswered is a long poll.
    for (const [id, { kind, progressAt }] of this.inFlight) {
      if (progressAt === undefined) count(this.background, kind, POLL_ROUNDS);
      this.inFlight.delete(id);
    }
  }

  endAction(): void {
    this.actionStartedAt = undefined;
  }

  /** Whether a request that the current action caused is still under way. */
  isAwaited(now: number): boolean {
    const since = this.actionStartedAt;
    if (since === undefined) return false;
    return [...this.inFlight.values()].some(({ kind, progressAt }) => {
      if (progressAt !== undefined && now - progressAt >= SILENT_RESPONSE_MS) return false;
      const polled = (this.background.get(kind) ?? 0) >= POLL_ROUNDS;
      return !polled || (kind.startsWith('POST') && now - since < SHARED_ADDRESS_MS);
    });
  }
}
