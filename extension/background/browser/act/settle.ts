import type { Changes } from '../../../../src/page/frame-acting';
import { within } from '../../../../src/time';
import { TabUnresponsive } from '../run-tab';
import { type ExpectedResponse, isUnsettled, mergeChanges, NO_CHANGES } from './page-activity';
import type { TabAction } from './tab-action';

const CAPS = {
  responseMs: 20_000,
  parsingMs: 8000,
  /** Some apps start on `load`, but a slow image or frame must not hold up the run. */
  loadEventMs: 400,
  requestsMs: 5000,
  /** Shorter on a page that has just loaded, since its requests include its long polls. */
  firstRequestsMs: 3000,
  newTabMs: 1000,
  downloadMs: 5000,
  flushMs: 500,
};
/** The shortest time between two reports. A hidden page has no animation frames to pace them. */
const REPORT_GAP_MS = 10;
const REPLACED_DOCUMENT: Changes = { ...NO_CHANGES, changed: true, restructured: true };

/**
 * Waits until the page has responded to the input so far, and adds what it did to the action's effects.
 * Follows the run into another tab. Returns the frames' last report.
 */
export async function settle(action: TabAction, expectation: ExpectedResponse): Promise<Changes> {
  const isInCurrentTab = (): boolean => action.deps.tabs.current === action.tab;
  for (;;) {
    await action.followTab();
    try {
      const changes = await settleTab(action, expectation);
      action.settledDocuments = action.tab.loads.documents;
      if (!isInCurrentTab()) continue;
      action.recordLocation();
      return changes;
    } catch (error) {
      if (!(error instanceof TabUnresponsive) || isInCurrentTab()) throw error;
    }
  }
}

/** Waits for loads, then requests, then the page's own changes. Returns early if the run moves to another tab. */
async function settleTab(action: TabAction, expected: ExpectedResponse): Promise<Changes> {
  const { tab, signal, settledDocuments } = action;
  const { loads, requests } = tab;
  const deadline = Date.now() + CAPS.responseMs + CAPS.parsingMs;
  const hasLeft = (): boolean => action.deps.tabs.current !== tab || tab.closed;
  let [expectation, documents, since] = [expected, settledDocuments, Date.now()];
  let requestsUntil = since + CAPS.requestsMs;
  let changes = NO_CHANGES;
  let immediateChanges: number | undefined;
  const isFetching = (): boolean =>
    !loads.top &&
    !hasLeft() &&
    (requests.isAwaited(Date.now()) ||
      (documents === settledDocuments
        ? loads.isFrameLoadingSince(action.startedAt)
        : Date.now() - (loads.parsedAt ?? 0) < CAPS.loadEventMs));

  action.stillLoading = false;
  while (!hasLeft() && Date.now() < deadline) {
    if (!(await waitForDocument(action))) {
      action.stillLoading = true;
      return changes;
    }
    if (tab.isUnresponsive) throw new TabUnresponsive();
    if (loads.documents !== documents) {
      [expectation, documents, since] = ['nothing', loads.documents, Date.now()];
      requestsUntil = since + CAPS.firstRequestsMs;
      action.watched = [];
      await action.call(action.top, 'watch', [true]);
    }
    const askedAt = Date.now();
    changes = await collectChanges(action);
    // Recorded at once, since a navigation can take the next report with it.
    action.recordChanges(changes);
    immediateChanges ??= changes.contentChanges;
    if (loads.top || loads.documents !== documents) continue;
    if (!action.stillLoading && isFetching()) {
      action.stillLoading = !(await tab.waitWhile(isFetching, requestsUntil - Date.now(), signal));
      // The request was the expected response, and only its rendering is left.
      [expectation, since] = ['nothing', Date.now()];
      continue;
    }
    const { opensTab, downloads, blockedUrl, stoppedForm, fileChooser } = tab.events;
    if (opensTab || downloads.length || blockedUrl || stoppedForm || fileChooser || changes.download !== undefined)
      expectation = 'nothing';
    const busy = changes.busy && !action.stillLoading;
    // Requests cannot be seen without the debugger, so wait as if for a timer.
    const timersSet = changes.timersSet || !tab.cdp.attached;
    if (!isUnsettled({ ...changes, busy, timersSet }, { expectation, elapsedMs: Date.now() - since, immediateChanges }))
      break;
    if (Date.now() - askedAt < REPORT_GAP_MS) await within(REPORT_GAP_MS, tab.nextEvent(), signal);
  }

  // Chrome reports a download or a new tab some time after the page has asked for it.
  const isUnreported = (): boolean =>
    !hasLeft() && !(tab.events.blockedUrl || tab.events.downloads.length || tab.events.stoppedForm);
  if (changes.download !== undefined && tab.cdp.attached) await tab.waitWhile(isUnreported, CAPS.downloadMs, signal);
  else if (tab.events.opensTab || loads.abandoned) await tab.waitWhile(isUnreported, CAPS.newTabMs, signal);
  if (!(await tab.waitWhile(() => tab.downloads.isArriving, CAPS.responseMs, signal)))
    action.remarks.push('a download is still arriving; wait until it is listed among the files');
  loads.abandoned = false;
  return changes;
}

/** Waits until the top frame's new document, if it is loading one, has been parsed. False if that takes too long. */
async function waitForDocument({ tab, signal }: TabAction): Promise<boolean> {
  return (
    (await tab.waitWhile(() => tab.loads.top === 'requested', CAPS.responseMs, signal)) &&
    (await tab.waitWhile(() => tab.loads.top === 'parsing', CAPS.parsingMs, signal))
  );
}

async function collectChanges(action: TabAction): Promise<Changes> {
  const { tab, watched, signal } = action;
  const replies = await Promise.all(watched.map((frame) => action.call(frame, 'reportChanges', [], { inject: false })));
  // A frame's report can overtake the debugger's events, such as the start of a request.
  if (tab.cdp.attached && !tab.loads.top) {
    const flushed = tab.cdp.flushEvents(
      watched.some(({ frameId }) => frameId !== 0),
      CAPS.flushMs,
    );
    await within(CAPS.flushMs, Promise.race([flushed, tab.nextEvent()]), signal);
  }
  // A frame that has no report has a new document.
  return mergeChanges(replies.map((reply) => (reply.ok && reply.value) || REPLACED_DOCUMENT));
}
