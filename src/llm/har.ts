import type { Exchange } from './exchange';

const WARNING =
  'This file holds the task and the content of the pages that the run read, pictures included. ' +
  'Keys and authorization headers are left out. Read it before you share it.';

export interface Har {
  log: {
    version: '1.2';
    creator: { name: string; version: string };
    comment: string;
    pages: object[];
    entries: object[];
  };
}

const PAGE_ID = 'run';

/** A run's requests as an HTTP Archive. `version` is Tabhand's. */
export function toHar(exchanges: Exchange[], { title, version }: { title: string; version: string }): Har {
  const startedDateTime = new Date(exchanges[0]?.startedAt ?? Date.now()).toISOString();
  return {
    log: {
      version: '1.2',
      creator: { name: 'Tabhand', version },
      comment: WARNING,
      pages: [{ id: PAGE_ID, title, startedDateTime, pageTimings: {} }],
      entries: exchanges.map(entry),
    },
  };
}

function entry({ startedAt, firstByteMs, totalMs, request, response, failure }: Exchange): object {
  const { status, headers, body } = response ?? { status: 0, headers: {}, body: '' };
  return {
    pageref: PAGE_ID,
    startedDateTime: new Date(startedAt).toISOString(),
    time: totalMs,
    request: {
      method: request.method,
      url: request.url,
      queryString: pairs(new URL(request.url).searchParams),
      postData: { mimeType: 'application/json', text: request.body },
      ...message(request.headers, request.body),
    },
    response: {
      status,
      statusText: '',
      redirectURL: '',
      content: { size: byteLength(body), mimeType: headers['content-type'] ?? 'x-unknown', text: body },
      ...message(headers, body),
    },
    cache: {},
    timings: { send: 0, wait: firstByteMs, receive: totalMs - firstByteMs },
    ...(failure && { comment: failure }),
  };
}

/** The browser has already decoded the body, so a viewer that obeyed these would garble it. */
const TRANSFER_HEADERS = new Set(['content-encoding', 'content-length', 'transfer-encoding']);

function message(headers: Record<string, string>, body: string): object {
  return {
    httpVersion: 'HTTP/1.1',
    cookies: [],
    headers: pairs(Object.entries(headers).filter(([name]) => !TRANSFER_HEADERS.has(name))),
    headersSize: -1,
    bodySize: byteLength(body),
  };
}

function pairs(entries: Iterable<[string, string]>): { name: string; value: string }[] {
  return [...entries].map(([name, value]) => ({ name, value }));
}

function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}
