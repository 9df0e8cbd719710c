// Hooks in the page's own world, for what a page does without any event.
import { CLIPBOARD_EVENTS, hookClipboard } from '../../../src/page/clipboard-hook';
import { HISTORY_EVENTS, hookHistory } from '../../../src/page/history-hook';
import { within } from '../../../src/time';
import type { FrameAddress } from '../../messaging/frame-calls';
import type { RunTab } from './run-tab';

const HOOK_MS = 300;

function inject<Events>(
  { tabId, frameId }: FrameAddress,
  func: (events: Events) => void,
  events: Events,
): Promise<unknown> {
  const target = { tabId, frameIds: [frameId] };
  return chrome.scripting
    .executeScript({ target, world: 'MAIN', injectImmediately: true, func, args: [events] })
    .catch(() => {});
}

/** Hooks a frame before it gets input. The top document is hooked once; a child frame's documents are not counted. */
export async function hookClipboardIn(tab: RunTab, frame: FrameAddress, signal: AbortSignal): Promise<void> {
  if (frame.frameId === 0 && tab.hooked.clipboard === tab.loads.documents) return;
  if (frame.frameId === 0) tab.hooked.clipboard = tab.loads.documents;
  await within(HOOK_MS, inject(frame, hookClipboard, CLIPBOARD_EVENTS), signal);
}

/** Hooks the top document once, and holds up nothing. */
export function hookHistoryIn(tab: RunTab): void {
  if (tab.hooked.history === tab.loads.documents) return;
  tab.hooked.history = tab.loads.documents;
  void inject({ tabId: tab.id, frameId: 0 }, hookHistory, HISTORY_EVENTS);
}
