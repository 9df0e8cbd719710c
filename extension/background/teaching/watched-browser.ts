import type { BrowserOptions, BrowserSignal } from '../../../src/page/browser';
import type { RequestFilter } from '../../../src/page/outgoing-request';
import { policyOf } from '../../../src/policy/policy';
import { FrameCalls } from '../../messaging/frame-calls';
import type { ActorDeps } from '../browser/act/tab-action';
import { takeBlob } from '../browser/chrome-browser';
import { FrameTree } from '../browser/frames';
import { RunTabs } from '../browser/run-tabs';
import { guardingSettings, noteAlteredSecrets } from '../current-settings';

/** No request is stopped during a recording, since the person sends it themselves. */
const NO_FILTER: RequestFilter = {
  scope: () => undefined,
  maySend: () => true,
  guardsNewTabs: () => false,
  distrustsHeldWrites: () => false,
  retried: () => [],
};

export function mayVisit(url: string): boolean {
  return policyOf(guardingSettings()).sites.mayVisit(url);
}

/** A run's hold on a tab, for reading it and for seeing effects, which leaves all acting to the person. */
export async function watchBrowser(
  recordingId: string,
  tabId: number,
  onSignal: (signal: BrowserSignal) => void,
): Promise<ActorDeps> {
  const options: BrowserOptions = {
    runId: recordingId,
    tabIds: [tabId],
    currentTabId: tabId,
    firstIndex: 1,
    highlights: false,
    onlyWatches: true,
    groupTitle: '',
    mayVisit,
    requests: NO_FILTER,
    onAlteredSecrets: noteAlteredSecrets,
    keepDownload: async ({ name }) => name,
    onSignal,
  };
  const calls = new FrameCalls(recordingId, mayVisit, 'run', noteAlteredSecrets);
  const tabs = await RunTabs.open({ ...options, takeBlob: (id, url) => takeBlob(calls, id, url) });
  // Every tab that a page opens from now on is the person's doing.
  tabs.actedAt = Number.POSITIVE_INFINITY;
  return { tabs, calls, frames: new FrameTree(calls), options };
}
