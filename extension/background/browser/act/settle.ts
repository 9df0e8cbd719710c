import type { Changes } from '../../../../src/page/frame-acting';
import { within } from '../../../../src/time';
import type { RunTab } from '../run-tab';
import { type Action, Interruption } from './action';
import { type Expectation, isUnsettled, mergeChanges, NO_CHANGES } from './settling';

const CAPS = {
  responseMs: 20_000,
  parsingMs: 8000,
  /** Some apps start on `load`, but no slow image or frame may hold the run up. */
  loadEventMs: 400,
  requestsMs: 5000,
  /** The requests of a page that has just loaded include its long polls. */
  firstRequestsMs: 3000,
  announcedMs: 1000,
  downloadMs: 5000,
  barrierMs: 500,
};
/** Some conditions end by the clock rather than by an event. */
const RECHECK_MS = 50;
/** A hidden page draws no frames to pace its reports. */
const REPORT_GAP_MS = 10;

export interface Settled {
  changes: Changes;
  /** A load or request that the action caused outlasted the wait. */
  stillLoading: boolean;
}

/** Waits while `condition` holds. False if it still does after `capMs`. */
export async function waitOut(
  tab: RunTab,
  condition: () => boolean,
  capMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  const deadline = Date.now() + capMs;
  while (condition() && !tab.isBlocked) {
    if (Date.now() >= deadline) return false;
    await within(RECHECK_MS, tab.nextEvent(), signal);
  }
  return true;
}

async function awaitDocument({ tab, signal }: Action): Promise<boolean> {
  const { loads } = tab;
  return (
    (await waitOut(tab, () => loads.top === 'requested', CAPS.responseMs, signal)) &&
    (await waitOut(tab, () => loads.top === 'parsing', CAPS.parsingMs, signal))
  );
}

/** Page reports and debugger events travel apart. Once the debugger has answered, its earlier events are in. */
async function flushEvents({ tab, watched, signal }: Action): Promise<void> {
  const { session } = tab;
  if (!session.attached || tab.loads.top) return;
  const sessionIds = watched.some(({ frameId }) => frameId !== 0) ? [...session.children.keys()] : [];
  const answers = [undefined, ...sessionIds].map((sessionId) =>
    session.trySend('Runtime.getIsolateId', undefined, { sessionId, timeoutMs: CAPS.barrierMs }),
  );
  await within(CAPS.barrierMs, Promise.race([Promise.all(answers), tab.nextEvent()]), signal);
}

async function collect(action: Action): Promise<Changes> {
  const replies = await Promise.all(action.watched.map((frame) => action.tryCall(frame, 'reportChanges', [], false)));
  await flushEvents(action);
  // A frame that no longer watches has a new document.
  const replaced = { ...NO_CHANGES, changed: true, restructured: true };
  return mergeChanges(replies.map((reply) => (reply.ok && reply.value) || replaced));
}

/**
 * Waits for what an action caused: loads, requests, then the page's own changes. It returns as soon as the run has moved
 * to another tab. `onReport` sees every report, since a navigation can take the last one with it.
 */
export async function settle(
  action: Action,
  expected: Expectation,
  documentsBefore: number,
  onReport: (changes: Changes) => void,
): Promise<Settled> {
  const { tab, signal } = action;
  const { loads, requests } = tab;
  const deadline = Date.now() + CAPS.responseMs + CAPS.parsingMs;
  const hasLeft = (): boolean => action.deps.tabs.current !== tab || tab.closed;
  let [expectation, documents, since] = [expected, documentsBefore, Date.now()];
  let requestsUntil = since + CAPS.requestsMs;
  let [changes, stillLoading] = [NO_CHANGES, false];
  let immediateChanges: number | undefined;
  const isFetching = (): boolean =>
    !loads.top &&
    !hasLeft() &&
    (requests.isAwaited(Date.now()) ||
      (documents === documentsBefore
        ? loads.isFrameLoadingSince(action.startedAt)
        : Date.now() - (loads.parsedAt ?? 0) < CAPS.loadEventMs));

  while (!hasLeft() && Date.now() < deadline) {
    if (!(await awaitDocument(action))) return { changes, stillLoading: true };
    if (tab.isBlocked) throw new Interruption();
    if (loads.documents !== documents) {
      [expectation, documents, since] = ['nothing', loads.documents, Date.now()];
      requestsUntil = since + CAPS.firstRequestsMs;
      action.watched = [action.top];
      await action.tryCall(action.top, 'watch', [true]);
    }
    const askedAt = Date.now();
    changes = await collect(action);
    onReport(changes);
    immediateChanges ??= changes.contentChanges;
    if (loads.top || loads.documents !== documents) continue;
    if (!stillLoading && isFetching()) {
      stillLoading = !(await waitOut(tab, isFetching, requestsUntil - Date.now(), signal));
      // A suggestion request is the answer; what follows it is only drawn.
      [expectation, since] = ['nothing', Date.now()];
      continue;
    }
    if (tab.news.opening || tab.news.download || tab.news.blockedUrl || tab.news.fileChooser) expectation = 'nothing';
    if (changes.download !== undefined) expectation = 'nothing';
    const busy = changes.busy && !stillLoading;
    // Without the debugger, a request is as invisible as a timer.
    const timersSet = changes.timersSet || !tab.session.attached;
    if (!isUnsettled({ ...changes, busy, timersSet }, { expectation, elapsedMs: Date.now() - since, immediateChanges }))
      break;
    if (Date.now() - askedAt < REPORT_GAP_MS) await within(REPORT_GAP_MS, tab.nextEvent(), signal);
  }
  await awaitAnnounced(action, changes, hasLeft);
  return { changes, stillLoading };
}

/** A new tab or a download that the page has asked for, and Chrome has yet to report. */
async function awaitAnnounced({ tab, signal }: Action, changes: Changes, hasLeft: () => boolean): Promise<void> {
  const isOver = (): boolean => hasLeft() || Boolean(tab.news.blockedUrl ?? tab.news.download);
  if (changes.download !== undefined && tab.session.attached)
    await waitOut(tab, () => !isOver(), CAPS.downloadMs, signal);
  else if (tab.news.opening || tab.loads.abandoned) await waitOut(tab, () => !isOver(), CAPS.announcedMs, signal);
  tab.loads.abandoned = false;
}
