import { CLIPBOARD_EVENTS, hookClipboard } from '../../../../src/page/clipboard-hook';
import { within } from '../../../../src/time';
import type { FrameAddress } from '../../../messaging/frame-calls';
import type { RunTab } from '../run-tab';

const HOOK_MS = 300;

/** Hooks a frame before it gets input. The top document is hooked once; a child frame's documents are not counted. */
export async function hookClipboardIn(
  tab: RunTab,
  { tabId, frameId }: FrameAddress,
  signal: AbortSignal,
): Promise<void> {
  if (frameId === 0 && tab.hookedDocument === tab.loads.documents) return;
  if (frameId === 0) tab.hookedDocument = tab.loads.documents;
  const hooked = chrome.scripting
    .executeScript({
      target: { tabId, frameIds: [frameId] },
      world: 'MAIN',
      injectImmediately: true,
      func: hookClipboard,
      args: [CLIPBOARD_EVENTS],
    })
    .catch(() => {});
  await within(HOOK_MS, hooked, signal);
}
