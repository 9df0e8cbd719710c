import type { Protocol } from 'devtools-protocol';
import { isWrite } from '../../../../src/page/effects';
import { isResponse } from './download-bodies';
import { answerPaused } from './interception';
import { detachDebugger, hasSession } from './session';

/** What a live run wants of a tab that its dead worker left attached. Undefined if no run holds the tab. */
type Claim = (tabId: number) => Promise<{ guardsWrites: boolean } | undefined>;

/** Answers what Chrome has paused for a dead worker, until the run has its tab again. Such an event wakes a new worker. */
export function answerOrphans(claimOn: Claim): void {
  chrome.debugger.onEvent.addListener(async (target, method, params) => {
    const { tabId } = target;
    if (tabId === undefined || hasSession(tabId)) return;
    if (method === 'Target.attachedToTarget') {
      const { sessionId } = params as unknown as Protocol.Target.AttachedToTargetEvent;
      await chrome.debugger.sendCommand({ tabId, sessionId }, 'Runtime.runIfWaitingForDebugger').catch(() => {});
    }
    if (method !== 'Fetch.requestPaused') return;
    const paused = params as unknown as Protocol.Fetch.RequestPausedEvent;
    const claim = await claimOn(tabId);
    await answerPaused(target, paused, isResponse(paused) || !(claim?.guardsWrites && isWrite(paused.request)));
    if (!claim && !hasSession(tabId)) await detachDebugger(tabId);
  });
}
