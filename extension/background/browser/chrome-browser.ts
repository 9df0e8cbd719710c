import browser from 'webextension-polyfill';
import type { Browser, BrowserOptions } from '../../../src/page/browser';
import { abortable } from '../../../src/time';
import { type FrameAddress, FrameCalls } from '../../messaging/frame-calls';
import { createPageActor } from './act/page-actor';
import type { DownloadDeps } from './downloads';
import { FrameTree } from './frames';
import { createPageReader } from './read/page-reader';
import { releaseTab } from './run-tab';
import { RunTabs } from './run-tabs';

/** A frame that is blocked or busy must not hold up a pause or a recovery. */
const BRIEF = { timeoutMs: 1000, inject: false };

const BLOB_TIMEOUT_MS = 20_000;

async function framesOf(tabId: number): Promise<FrameAddress[]> {
  const frames = await browser.webNavigation.getAllFrames({ tabId }).catch(() => null);
  return (frames ?? [{ frameId: 0 }]).map(({ frameId }) => ({ tabId, frameId }));
}

/** Chrome names the downloading frame in the debugger's terms only, so each frame is asked. */
export async function takeBlob(calls: FrameCalls, tabId: number, url: string): ReturnType<DownloadDeps['takeBlob']> {
  const asked = (await framesOf(tabId)).map(async (frame) => {
    const reply = await calls.call(frame, 'takeBlob', [url], { timeoutMs: BLOB_TIMEOUT_MS, inject: false });
    return (reply.ok && reply.value) || Promise.reject(reply);
  });
  return Promise.any(asked).catch(() => undefined);
}

/** Does not wait for the frames to answer. */
export async function stopActingIn(calls: FrameCalls, tabIds: number[]): Promise<void> {
  for (const frame of (await Promise.all(tabIds.map(framesOf))).flat()) void calls.call(frame, 'stopActing', [], BRIEF);
}

export async function createChromeBrowser(options: BrowserOptions): Promise<Browser> {
  const calls = new FrameCalls(options.runId, (url) => options.mayVisit(url), 'run', options.onAlteredSecrets);
  const tabs = await RunTabs.open({ ...options, takeBlob: (tabId, url) => takeBlob(calls, tabId, url) });
  const deps = { tabs, calls, frames: new FrameTree(calls), options };
  const reader = createPageReader(deps);

  /** The debugger comes first: its bar changes the viewport, and a background tab is not rendered without it. */
  const held = async <Value>(signal: AbortSignal, read: () => Promise<Value>): Promise<Value> => {
    await abortable(tabs.hold(), signal);
    return read();
  };

  async function leavePages(): Promise<void> {
    await stopActingIn(
      calls,
      tabs.all().map(({ id }) => id),
    );
    await reader.clear();
  }

  return {
    ...createPageActor(deps, (point) => reader.toViewportPoint(point)),
    observe: (signal) => held(signal, () => reader.observe(signal)),
    isStale: (signal) => reader.isStale(signal),
    whenStale: (signal) => reader.whenStale(signal),
    describe: (target, signal) => held(signal, () => reader.describe(target, signal)),
    listControls: (signal, whole) => held(signal, () => reader.listControls(signal, whole)),
    findText: (text, signal) => held(signal, () => reader.findText(text, signal)),
    readWhole: (signal) => held(signal, () => reader.readWhole(signal)),
    readDocument: (signal) => held(signal, () => reader.readDocument(signal)),
    printPdf: (signal) => held(signal, () => reader.printPdf(signal)),
    screenshot: (signal) => held(signal, () => reader.screenshot(signal)),
    lists: reader.lists,
    throttledSince: (time) => tabs.current.requestLog.throttledSince(time, tabs.current.info.url),
    currentTab: () => ({ ...tabs.current.info }),
    openDialog: () => tabs.current.dialog,
    async seesWrites(signal) {
      const { cdp } = await abortable(tabs.hold(), signal);
      return abortable(cdp.interceptsWrites, signal);
    },
    async sawInputSince(time, signal) {
      const frames = await framesOf(tabs.current.id);
      const replies = await Promise.all(
        frames.map((frame) => calls.call(frame, 'sawInputSince', [time], { ...BRIEF, signal })),
      );
      return replies.some((reply) => !reply.ok || reply.value);
    },
    async release() {
      await leavePages();
      await tabs.release();
    },
    async close() {
      await leavePages();
      await tabs.close();
    },
  };
}

/** Cleans up after a run that no `Browser` holds, such as one whose worker died. */
export async function releaseTabs(tabIds: number[]): Promise<void> {
  await Promise.all(tabIds.map(releaseTab));
}
