import type { Fetch } from './connection';
import type { Exchange } from './exchange';

/** Room for the longest reply that is read, at one event a token. */
const MOST_BYTES = 32 * 2 ** 20;

/** A `fetch` that records one request and its response. The SDK keeps neither the bytes nor an error body without an `error` key. */
export class RecordingFetch {
  request?: Exchange['request'];
  response?: Exchange['response'];
  /** The response was too large, and its stream was ended with an error. */
  overflowed = false;
  readonly #startedAt = Date.now();
  #firstByteAt?: number;

  constructor(private readonly send: Fetch) {}

  readonly fetch: Fetch = async (url, init) => {
    // The SDK describes the user's machine in these, and some gateways refuse them.
    const headers = Object.fromEntries(
      [...new Headers(init?.headers)].filter(([name]) => !name.startsWith('x-stainless-')),
    );
    this.request = { method: init?.method ?? 'GET', url: String(url), headers, body: String(init?.body ?? '') };
    const answer = await this.send.call(undefined, url, { ...init, headers });
    this.#firstByteAt = Date.now();
    // A browser hides a redirect's status.
    const status = answer.type === 'opaqueredirect' ? 302 : answer.status;
    const response = { status, headers: Object.fromEntries(answer.headers), body: '' };
    this.response = response;
    if (!answer.body) return answer;

    const decoder = new TextDecoder();
    let received = 0;
    const copy = new TransformStream<Uint8Array, Uint8Array>({
      transform: (bytes, stream) => {
        received += bytes.length;
        this.overflowed = received > MOST_BYTES;
        if (this.overflowed) throw new Error('The response is too large.');
        response.body += decoder.decode(bytes, { stream: true });
        stream.enqueue(bytes);
      },
    });
    return new Response(answer.body.pipeThrough(copy), { status, headers: answer.headers });
  };

  /** Undefined if the request was never sent. */
  toExchange(): Exchange | undefined {
    if (!this.request) return undefined;
    const now = Date.now();
    return {
      startedAt: this.#startedAt,
      firstByteMs: (this.#firstByteAt ?? now) - this.#startedAt,
      totalMs: now - this.#startedAt,
      request: this.request,
      ...(this.response && { response: this.response }),
    };
  }
}
