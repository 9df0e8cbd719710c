import type { Protocol } from 'devtools-protocol';
import { isWebUrl } from '../../../../src/url';
import type { RequestLog } from '../request-log';
import type { RequestTracker } from '../request-tracker';
import type { DebuggerSession } from './session';

const TRACKED_TYPES = new Set(['XHR', 'Fetch', 'Script', 'Stylesheet']);
const LOGGED_TYPES = new Set(['XHR', 'Fetch', 'Document']);
const CALLER_DEPTH = 12;

function headerOf(headers: Protocol.Network.Headers, wanted: string): string | undefined {
  return Object.entries(headers).find(([name]) => name.toLowerCase() === wanted)?.[1];
}

/** Feeds the tab's requests to the tracker. */
export function trackRequests(cdp: DebuggerSession, requests: RequestTracker, onFinished: () => void): void {
  const finish = ({ requestId }: { requestId: string }): void => {
    requests.finish(requestId);
    onFinished();
  };
  cdp.on('Network.requestWillBeSent', ({ requestId, request, type = '' }) => {
    if (TRACKED_TYPES.has(type)) requests.start(requestId, request.method, request.url, Date.now());
  });
  cdp.on('Network.responseReceived', ({ requestId, response }) => {
    if (response.mimeType === 'text/event-stream') finish({ requestId });
    else requests.progress(requestId, Date.now());
  });
  cdp.on('Network.dataReceived', ({ requestId }) => requests.progress(requestId, Date.now()));
  cdp.on('Network.loadingFinished', finish);
  cdp.on('Network.loadingFailed', finish);
}

/** Feeds the log with the requests that can be writes. Those to or from a blocked site stay unknown. */
export function logRequests(cdp: DebuggerSession, log: RequestLog, isBlocked: (url: string) => boolean): void {
  cdp.on('Network.requestWillBeSent', ({ requestId, request, type = '', documentURL, initiator, redirectResponse }) => {
    if (redirectResponse) log.answer(requestId, { status: redirectResponse.status });
    const { method, url, headers } = request;
    if (!LOGGED_TYPES.has(type) || !isWebUrl(url) || isBlocked(url) || isBlocked(documentURL)) return;
    const contentType = headerOf(headers, 'content-type');
    const callers = initiator.stack?.callFrames.slice(0, CALLER_DEPTH) ?? [];
    const caller = callers.map(({ lineNumber, columnNumber }) => `${lineNumber}:${columnNumber}`).join();
    const sent = { method, url, documentUrl: documentURL, isLoad: type === 'Document', contentType, caller };
    log.start(requestId, sent, Date.now());
  });
  cdp.on('Network.responseReceived', ({ requestId, response: { status, url, headers }, type }) => {
    log.answer(requestId, { status });
    if (status === 429 && LOGGED_TYPES.has(type)) log.noteThrottled(url, headerOf(headers, 'retry-after'), Date.now());
  });
  cdp.on('Network.loadingFailed', ({ requestId, errorText, canceled }) => {
    if (canceled || errorText.includes('BLOCKED_BY_CLIENT')) log.cancel(requestId);
    else log.answer(requestId, { error: errorText });
  });
}

function asksForCredentials({ status, headers }: Protocol.Network.Response): boolean {
  return (
    (status === 401 || status === 407) &&
    Object.entries(headers).some(
      ([name, value]) => /-authenticate$/i.test(name) && /^(basic|digest|ntlm|negotiate)\b/im.test(value),
    )
  );
}

/** Reports a page or frame that makes the browser show its HTTP authentication prompt. */
export function onAuthenticationPrompt(cdp: DebuggerSession, listener: () => void): void {
  cdp.on('Network.responseReceived', ({ response, type }) => {
    if (type === 'Document' && asksForCredentials(response)) listener();
  });
}
