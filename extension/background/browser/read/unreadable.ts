import type { NativeDialog } from '../../../../src/page/effects';
import { quote } from '../../../../src/text';
import type { FrameFailure } from '../../../messaging/frame-calls';
import type { RunTab } from '../run-tab';

const MOVE_ON = 'Use go_to_url, search_google or go_back.';

export const PDF_NOTE = 'This tab shows a PDF. Use extract_content or find_text to read it.';

export function dialogNote({ kind, message, defaultText }: NativeDialog): string {
  const asked = kind === 'beforeunload' ? 'whether to leave this page' : quote(message, 500);
  const suggested = defaultText ? ` (suggested: ${quote(defaultText, 100)})` : '';
  return `A native ${kind} dialog blocks the page. It asks ${asked}${suggested}. Answer it with handle_dialog.`;
}

/** Why a tab cannot be read, if that is known without asking it. */
export function obstacleIn(tab: RunTab, mayVisit: (url: string) => boolean): string | undefined {
  const { url } = tab.info;
  if (tab.closed) return 'The tab was closed.';
  if (tab.dialog) return dialogNote(tab.dialog);
  if (/^https?:/.test(url) && !mayVisit(url))
    return `This site is blocked by the user's site rules, so it is not read. ${MOVE_ON}`;
  return undefined;
}

export function explainFailure(tab: RunTab, { reason, message }: FrameFailure): string {
  const { url } = tab.info;
  if (reason === 'timeout')
    return 'The page is not responding. Wait, or go elsewhere; if it shows a browser prompt, use ask_user.';
  if (reason === 'gone') return 'The page is still changing. Wait a moment.';
  if (/^(about:blank|chrome:\/\/new-?tab|chrome-search:|$)/.test(url))
    return 'This is an empty tab. Use go_to_url or search_google.';
  if (reason !== 'unscriptable') return `${message}. ${MOVE_ON}`;
  if (tab.loads.failure || message.includes('error page')) {
    return `The page failed to load${tab.loads.failure ? ` (${tab.loads.failure})` : ''}. Check the address. ${MOVE_ON}`;
  }
  return `The browser lets no extension read this page. ${MOVE_ON}`;
}

/** Ends early, with the reason, when a dialog opens or the tab closes: a call to the page would then never return. */
export async function unlessObstructed<Value>(
  tab: RunTab,
  mayVisit: (url: string) => boolean,
  work: () => Promise<Value>,
  obstructed: (note: string) => Value,
): Promise<Value> {
  // The value is kept out of the race, whose loser would hold on to it until the tab's next event.
  let working: Promise<Value> | undefined;
  for (;;) {
    const obstacle = obstacleIn(tab, mayVisit);
    if (obstacle) return obstructed(obstacle);
    working ??= work();
    if (await Promise.race([working.then(() => true), tab.nextEvent()])) return working;
  }
}
