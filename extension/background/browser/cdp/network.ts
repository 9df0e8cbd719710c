import type { Protocol } from 'devtools-protocol';
import type { RequestTracker } from '../request-tracker';
import type { DebuggerSession } from './session';

const TRACKED_TYPES = new Set(['XHR', 'Fetch', 'Script', 'Stylesheet']);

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

/** Cancels the top frame's navigations to blocked sites, redirects included. The current page stays. */
export function blockNavigations(
  cdp: DebuggerSession,
  mayVisit: (url: string) => boolean,
  onBlocked: (url: string) => void,
): void {
  let topFrameId: Promise<string | undefined> | undefined;
  const isTopFrame = async (frameId: string): Promise<boolean> => {
    topFrameId ??= chrome.debugger.getTargets().then((all) => all.find(({ tabId }) => tabId === cdp.tabId)?.id);
    return frameId === (await topFrameId);
  };
  cdp.on('Fetch.requestPaused', async ({ requestId, request, frameId }) => {
    if (!mayVisit(request.url) && (await isTopFrame(frameId))) {
      onBlocked(request.url);
      await cdp.trySend('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    } else await cdp.trySend('Fetch.continueRequest', { requestId });
  });
}
