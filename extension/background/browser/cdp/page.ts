import { fromBase64 } from '../../../../src/base64';
import { abortable } from '../../../../src/time';
import type { Screencast } from './screencast';
import type { DebuggerSession } from './session';

const CAPTURE_TIMEOUT_MS = 8000;
const PRINT_TIMEOUT_MS = 60_000;

interface HistoryEntry {
  url: string;
  open(): Promise<unknown>;
}

/** `whole`: all that the site had to send came. `refused`: Chrome saved none of it, as a policy may demand. */
export type DownloadEnd = 'whole' | 'broken' | 'refused';

export function onDownload(
  cdp: DebuggerSession,
  listener: (fileName: string, url: string, end: Promise<DownloadEnd>) => void,
): void {
  const open = new Map<string, { received: number; end(end: DownloadEnd): void }>();
  cdp.on('Page.downloadWillBegin', ({ guid, suggestedFilename, url }) =>
    listener(suggestedFilename, url, new Promise((end) => open.set(guid, { received: 0, end }))),
  );
  cdp.on('Page.downloadProgress', ({ guid, state, receivedBytes, totalBytes }) => {
    const download = open.get(guid);
    if (!download) return;
    // Chrome throws away what it has of a download that breaks off, and may then ask for it again.
    if (receivedBytes < download.received) download.end('broken');
    else if (state === 'completed' || (totalBytes > 0 && receivedBytes === totalBytes)) download.end('whole');
    else if (state === 'canceled') download.end('refused');
    download.received = receivedBytes;
    if (state !== 'inProgress') open.delete(guid);
  });
}

/** Reports that the page has asked for a new tab, a moment before Chrome reports the tab itself. */
export function onWindowOpen(cdp: DebuggerSession, listener: () => void): void {
  cdp.on('Page.windowOpen', listener);
  // A click with Control or Shift opens one without `window.open`.
  cdp.on('Page.frameRequestedNavigation', ({ disposition }) => disposition.startsWith('new') && listener());
}

/** Reports that a page's script reloads it or one of its frames. */
export function onOwnReload(cdp: DebuggerSession, listener: () => void): void {
  cdp.on('Page.frameRequestedNavigation', ({ reason }) => /reload|Refresh/.test(reason) && listener());
}

/** The tab's history before the current page, oldest first. Undefined without the debugger. */
export async function earlierPages(cdp: DebuggerSession): Promise<HistoryEntry[] | undefined> {
  const history = await cdp.trySend('Page.getNavigationHistory');
  return history?.entries
    .slice(0, history.currentIndex)
    .map(({ id, url }) => ({ url, open: () => cdp.trySend('Page.navigateToHistoryEntry', { entryId: id }) }));
}

/** Runs our own scripts in a service worker, or in a frame apart from the page's. Undefined if the frame is gone. */
export async function evaluatorIn(
  cdp: DebuggerSession,
  { frameId, sessionId }: { frameId: string; sessionId?: string },
  signal: AbortSignal,
): Promise<((expression: string, timeoutMs: number) => Promise<unknown>) | undefined> {
  const options = { sessionId, signal };
  const inWorker = sessionId !== undefined && cdp.serviceWorkers.has(sessionId);
  const world = inWorker ? undefined : await cdp.trySend('Page.createIsolatedWorld', { frameId }, options);
  if (!world && !inWorker) return undefined;
  const script = { contextId: world?.executionContextId, awaitPromise: true };
  return (expression, timeoutMs) =>
    cdp.trySend('Runtime.evaluate', { ...script, expression }, { ...options, timeoutMs });
}

/** Captures the session's tab, whichever tab the user is looking at. */
export async function captureViewport(
  cdp: DebuggerSession,
  screencast: Screencast,
  signal: AbortSignal,
): Promise<ImageBitmap> {
  const options = { signal, timeoutMs: CAPTURE_TIMEOUT_MS };
  try {
    await abortable(screencast.acquire(), signal);
    const format = { format: 'jpeg', quality: 90, optimizeForSpeed: true } as const;
    const { data } = await cdp.send('Page.captureScreenshot', format, options);
    return await createImageBitmap(new Blob([fromBase64(data)]));
  } finally {
    screencast.release();
  }
}

export async function printToPdf(cdp: DebuggerSession, signal: AbortSignal): Promise<Blob> {
  const layout = { printBackground: true, preferCSSPageSize: true };
  const { data } = await cdp.send('Page.printToPDF', layout, { signal, timeoutMs: PRINT_TIMEOUT_MS });
  return new Blob([fromBase64(data)]);
}
