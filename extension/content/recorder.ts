import { startRecorder } from '../../src/dom/teaching/recorder';
import { useClosedRoots } from '../../src/dom/tree';
import type { RecorderReport } from '../../src/page/gesture';
import { recordingIdIn } from '../messaging/recorder-port';

// A file of its own, injected only during a recording, so that the steps of a run do not pay for it.

const { runtime } = chrome;

function record(port: chrome.runtime.Port): void {
  const recordingId = recordingIdIn(port.name);
  const tools = recordingId && !port.sender?.tab && globalThis.tabhandRecorderTools?.(recordingId);
  if (!tools) return;
  runtime.onConnect.removeListener(record);
  const lifetime = new AbortController();
  const send = (report: RecorderReport): void => {
    try {
      port.postMessage(report);
    } catch {
      // An update of the extension cuts the port without a word.
      lifetime.abort();
    }
  };
  port.onDisconnect.addListener(() => lifetime.abort());
  port.onMessage.addListener(
    startRecorder(tools, { label: chrome.i18n.getMessage('teach_mark'), isFirst }, send, lifetime.signal),
  );
  // A page that comes back from the back/forward cache has lost its port, and gets a new recorder.
  addEventListener('pagehide', () => lifetime.abort(), { signal: lifetime.signal });
}

useClosedRoots((host) => chrome.dom.openOrClosedShadowRoot(host));
const isFirst = !globalThis.tabhandAwaitedRecorder;
if (globalThis.tabhandAwaitedRecorder) runtime.onConnect.removeListener(globalThis.tabhandAwaitedRecorder);
globalThis.tabhandAwaitedRecorder = record;
runtime.onConnect.addListener(record);

declare global {
  /** Of an earlier injection, whose port may never have come. */
  var tabhandAwaitedRecorder: typeof record | undefined;
}
