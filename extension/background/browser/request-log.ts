import { isFailure, isWrite, type PageRequest } from '../../../src/page/effects';
import { siteOf } from '../../../src/policy/named-sites';
import { truncate } from '../../../src/text';
import { displayHost, pathnameOf, withoutFragment } from '../../../src/url';

/** A request of a script, or the load of a page or frame. */
export interface SentRequest {
  method: string;
  url: string;
  /** The document that sent it. A load names its own address. */
  documentUrl: string;
  isLoad: boolean;
  contentType?: string;
  /** The same for requests that the same code sent in the same way. */
  caller: string;
}

interface Entry extends SentRequest, Pick<PageRequest, 'status' | 'error'> {
  /** How surely it is a round of a poll. */
  polled?: 'perhaps' | 'surely';
  /** The document that the action led to sent it, as it does on every visit. */
  afterLoad: boolean;
}

const MAX_ENTRIES = 300;
const MAX_SENDERS = 500;
const MAX_RECENT_WRITES = 20;
const MAX_REPORTED = 4;
const PATH_LENGTH = 80;
/** A round of a poll comes at most this much sooner than its shortest gap. */
const JITTER_MS = 1000;
/** A part of a path that is long enough to be a key. */
const TOKEN = /(?=[a-z_-]*\d)[\w-]{24,}/gi;

/** Analytics go to another site as plain text, which needs no preflight. */
function isBeacon({ isLoad, url, documentUrl, contentType = 'text/plain' }: Entry): boolean {
  return !isLoad && siteOf(url) !== siteOf(documentUrl) && contentType.startsWith('text/plain');
}

function matters(entry: Entry, pageUrl: string): boolean {
  const isOwn = siteOf(entry.url) === siteOf(pageUrl);
  if (entry.polled === 'surely' || (entry.afterLoad && !isOwn)) return false;
  if (isWrite(entry)) return !isBeacon(entry) && (isFailure(entry) || !(entry.polled || entry.afterLoad));
  // The page's own load is told with the navigation, and other sites' frames are mostly advertisements.
  if (entry.isLoad && (!isOwn || entry.url === withoutFragment(pageUrl))) return false;
  return isFailure(entry) && !entry.polled;
}

/** Queries, session ids and keys stay out, since they may be secret. */
function pathOf(url: string, pageUrl: string): string {
  const path = pathnameOf(url)
    .replace(/;[^/]*/g, '')
    .replace(TOKEN, '…');
  return truncate((displayHost(url) === displayHost(pageUrl) ? '' : displayHost(url)) + path, PATH_LENGTH);
}

/** The writes and the failed requests of a tab's current action. */
export class RequestLog {
  /** Undefined between actions. */
  #entries: Entry[] | undefined;
  readonly #unanswered = new Map<string, Entry>();
  /** What has sent requests between actions, and at what pace. */
  readonly #senders = new Map<string, { lastAt: number; gapMs?: number }>();
  /** The writes that the page has lately made, between actions too. */
  readonly #recentWrites: string[] = [];
  #throttled: { url: string; at: number; retryAfter?: string }[] = [];
  /** The top frame has had a new document since the latest action began. */
  hasLoaded = false;

  beginAction(): void {
    this.#entries = [];
    this.#unanswered.clear();
    this.hasLoaded = false;
  }

  endAction(): void {
    this.#entries = undefined;
  }

  /** The top frame has a new document. What the old one still waited for will never be known. */
  noteNewDocument(): void {
    this.#senders.clear();
    this.hasLoaded = true;
  }

  start(id: string, request: SentRequest, now: number): void {
    if (isWrite(request) && this.#recentWrites.push(request.url) > MAX_RECENT_WRITES) this.#recentWrites.shift();
    const polled = request.isLoad ? undefined : this.#pollOf(request, now);
    if (!this.#entries || this.#entries.length >= MAX_ENTRIES) return;
    const entry: Entry = { ...request, polled, afterLoad: this.hasLoaded };
    this.#entries.push(entry);
    this.#unanswered.set(id, entry);
  }

  answer(id: string, answer: Pick<PageRequest, 'status' | 'error'>): void {
    Object.assign(this.#unanswered.get(id) ?? {}, answer);
    this.#unanswered.delete(id);
  }

  noteThrottled(url: string, retryAfter: string | undefined, now: number): void {
    this.#throttled = [...this.#throttled.slice(-MAX_REPORTED), { url, retryAfter, at: now }];
  }

  /** Another site's refusal, such as an advertiser's, says nothing of this one. */
  throttledSince(time: number, pageUrl: string): { retryAfter?: string } | undefined {
    return this.#throttled.findLast(({ url, at }) => at >= time && siteOf(url) === siteOf(pageUrl));
  }

  /** The page or the user's blocker called the request off. */
  cancel(id: string): void {
    const entry = this.#unanswered.get(id);
    this.#entries = this.#entries?.filter((other) => other !== entry);
  }

  /** Whether a service worker's write may be this tab's: an action is under way, or the page has asked for the same. */
  mayHaveCaused({ url }: Pick<SentRequest, 'url'>): boolean {
    return this.#entries !== undefined || this.#recentWrites.includes(url);
  }

  /** The status of a page's own load, if it is an error. Chrome shows its own page for one that has no body. */
  errorStatusOf(pageUrl: string): number | undefined {
    const load = this.#entries?.findLast(({ isLoad, url }) => isLoad && url === withoutFragment(pageUrl));
    return load && isFailure(load) ? load.status : undefined;
  }

  /** Alike requests are counted as one, and failures come first. */
  list(pageUrl: string): PageRequest[] {
    const requests = new Map<string, PageRequest>();
    for (const { method, url, status, error } of this.#entries?.filter((entry) => matters(entry, pageUrl)) ?? []) {
      const request = { method: truncate(method, 10), path: pathOf(url, pageUrl), status, error };
      const key = JSON.stringify(request);
      const alike = requests.get(key);
      requests.set(key, alike ? { ...alike, count: (alike.count ?? 1) + 1 } : request);
    }
    return [...requests.values()].sort((a, b) => Number(isFailure(b)) - Number(isFailure(a))).slice(0, MAX_REPORTED);
  }

  /** An app may send polls and writes to one address, so a poll is known by its caller and its pace. */
  #pollOf({ method, url, caller }: SentRequest, now: number): Entry['polled'] {
    const sender = `${method} ${url.slice(0, 300).replace(/[\d.]+/g, '')} ${caller}`;
    const known = this.#senders.get(sender);
    const gapMs = known && now - known.lastAt;
    const isEarly = gapMs !== undefined && gapMs + JITTER_MS < (known?.gapMs ?? 0);
    if (this.#entries && (!known || isEarly)) return undefined;
    if (this.#senders.size > MAX_SENDERS) this.#senders.clear();
    // Only the time between actions shows a pace.
    const paceMs = this.#entries || gapMs === undefined ? known?.gapMs : Math.min(gapMs, known?.gapMs ?? gapMs);
    this.#senders.set(sender, { lastAt: now, gapMs: paceMs });
    return known?.gapMs === undefined ? 'perhaps' : 'surely';
  }
}
