import type { Protocol } from 'devtools-protocol';
import { fromBase64 } from '../../../../src/base64';
import { isWrite } from '../../../../src/page/effects';
import type { OutgoingRequest } from '../../../../src/page/outgoing-request';
import { isResponse } from './download-bodies';
import type { DebuggerSession } from './session';

type Paused = Protocol.Fetch.RequestPausedEvent;

/** What the debugger knows of a write. */
export type PausedWrite = Pick<OutgoingRequest, 'method' | 'url' | 'type' | 'headers' | 'body'> & {
  frameId: string;
  sessionId?: string;
};

interface Checks {
  /** For the top frame's navigations, redirects included. */
  mayVisit(url: string): boolean;
  onBlocked(url: string): void;
  maySend(write: PausedWrite): boolean;
}

function bodyOf({ hasPostData, postDataEntries = [] }: Paused['request']): OutgoingRequest['body'] {
  const parts = postDataEntries.flatMap(({ bytes }) => (bytes === undefined ? [] : [fromBase64(bytes)]));
  if (parts.length < postDataEntries.length || (hasPostData && parts.length === 0)) return undefined;
  const body = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    body.set(part, at);
    at += part.length;
  }
  return body;
}

function writeOf({ request, resourceType, frameId }: Paused, sessionId: string | undefined): PausedWrite {
  return {
    method: request.method,
    url: request.url,
    type: resourceType === 'Document' ? 'form' : resourceType === 'Ping' ? 'beacon' : 'script',
    headers: Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value])),
    body: bodyOf(request),
    frameId,
    sessionId,
  };
}

/** Lets each paused request go on or fails it, at once. */
export function interceptRequests(cdp: DebuggerSession, { mayVisit, onBlocked, maySend }: Checks): void {
  let topFrameId: Promise<string | undefined> | undefined;
  /** A redirect carries on a request that has been judged. */
  const isJudged = ({ redirectedRequestId }: Paused): boolean => redirectedRequestId !== undefined;

  async function isAllowed(paused: Paused, sessionId: string | undefined): Promise<boolean> {
    const { request, resourceType, frameId } = paused;
    if (resourceType === 'Document' && !mayVisit(request.url)) {
      topFrameId ??= chrome.debugger.getTargets().then((all) => all.find(({ tabId }) => tabId === cdp.tabId)?.id);
      if (frameId === (await topFrameId)) {
        onBlocked(request.url);
        return false;
      }
    }
    return !isWrite(request) || isJudged(paused) || maySend(writeOf(paused, sessionId));
  }

  cdp.on('Fetch.requestPaused', async (paused, sessionId) => {
    if (isResponse(paused)) return;
    const allowed = await isAllowed(paused, sessionId).catch(() => false);
    await answerPaused({ tabId: cdp.tabId, sessionId }, paused, allowed);
  });
}

/** An aborted navigation leaves the page as it is. A script sees what it would under an ad blocker. */
export async function answerPaused(
  target: chrome.debugger.DebuggerSession,
  { requestId, resourceType }: Paused,
  allowed: boolean,
): Promise<void> {
  const errorReason = resourceType === 'Document' ? 'Aborted' : 'BlockedByClient';
  const sent = allowed
    ? chrome.debugger.sendCommand(target, 'Fetch.continueRequest', { requestId })
    : chrome.debugger.sendCommand(target, 'Fetch.failRequest', { requestId, errorReason });
  await sent.catch(() => {});
}
