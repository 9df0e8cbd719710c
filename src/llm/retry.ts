import type { Notice } from '../notice';
import { delay } from '../time';
import type { CallContext } from './model';

/** How long to wait for an endpoint, and how often to retry. */
export interface RetryPolicy {
  /** The pauses before each retry of a busy or failing endpoint. */
  backoffMs: number[];
  /** The same for one that has never answered, where the cause is more likely a wrong URL. */
  firstContactMs: number[];
  /** An endpoint that asks for a longer pause is reported instead. */
  longestPauseMs: number;
  /** A local model may need minutes to load and to read the prompt. */
  firstTokenMs: number;
  /** Doubled after each stall, since some servers hold a tool call back until it is whole. */
  nextTokenMs: number;
  /** How many times a reply that went silent is retried. */
  stalls: number;
}

export const RETRY_POLICY: RetryPolicy = {
  backoffMs: [1000, 2000, 4000, 8000, 16_000],
  firstContactMs: [500, 1000, 2000],
  longestPauseMs: 5 * 60_000,
  firstTokenMs: 10 * 60_000,
  nextTokenMs: 60_000,
  stalls: 2,
};

/** The retries of one call. */
export class Retries {
  #made = 0;
  #stalls = 0;

  constructor(
    private readonly retryPolicy: RetryPolicy,
    private readonly context: CallContext,
  ) {}

  get silenceMs(): { before: number; after: number } {
    return { before: this.retryPolicy.firstTokenMs, after: this.retryPolicy.nextTokenMs * 2 ** this.#stalls };
  }

  /** Waits until the next try is due, or returns false if there is to be none. */
  async wait(reason: Notice, { askedMs = 0, firstContact = false }): Promise<boolean> {
    const { retryPolicy, context } = this;
    const backoff = (firstContact ? retryPolicy.firstContactMs : retryPolicy.backoffMs)[this.#made++];
    if (reason.code === 'endpoint_stalled') this.#stalls++;
    if (backoff === undefined || askedMs > retryPolicy.longestPauseMs || this.#stalls > retryPolicy.stalls)
      return false;
    // The jitter keeps several runs from coming back together.
    const pause = Math.ceil(Math.max(askedMs, backoff * (1 - Math.random() / 4)));
    context.onProgress?.({ type: 'retrying', at: Date.now() + pause, attempt: this.#made, reason });
    await delay(pause, context.signal);
    return true;
  }
}
