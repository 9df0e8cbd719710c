import browser from 'webextension-polyfill';
import type { NativeDialog } from '../../../../src/page/effects';
import { type Failure, failure, type Result } from '../../../../src/result';
import { quote } from '../../../../src/text';
import type { RunTab } from '../run-tab';
import { isBlockedSite } from '../site-rules';

const MOVE_ON = 'Use go_to_url, search_google or go_back.';

export const PDF_NOTE = 'This tab shows a PDF. Use extract_content or find_text to read it.';

function dialogNote({ kind, message, defaultText, again }: NativeDialog): string {
  const asked = kind === 'beforeunload' ? 'whether to leave this page' : quote(message, 500);
  const suggested = defaultText ? ` (suggested: ${quote(defaultText, 100)})` : '';
  const wayOut = again ? ' If dialogs keep coming, go_to_url goes on in a new tab.' : '';
  return `A native ${kind} dialog blocks the page. It asks ${asked}${suggested}. Answer it with handle_dialog.${wayOut}`;
}

/** Why a tab cannot be read, if that is known without asking it. */
function obstacleIn(tab: RunTab, mayVisit: (url: string) => boolean): Failure | undefined {
  const { url } = tab.info;
  if (tab.closed) return { code: 'unavailable', message: 'The tab was closed.' };
  if (tab.dialog) return { code: 'dialog_open', message: dialogNote(tab.dialog) };
  if (isBlockedSite(url, { mayVisit }))
    return { code: 'blocked', message: `This site is blocked by the user's site rules, so it is not read. ${MOVE_ON}` };
  return undefined;
}

/** For a load that failed before the run began, and so was not tracked. */
async function showsErrorPage({ id }: RunTab): Promise<boolean> {
  const frame = await browser.webNavigation.getFrame({ tabId: id, frameId: 0 }).catch(() => null);
  return frame?.errorOccurred === true;
}

/** Rewords a failed call into a frame for a model that wanted to read the tab. */
export async function explainFailure(tab: RunTab, { code, message }: Failure): Promise<Result<never>> {
  if (code === 'timeout')
    return failure(
      code,
      'The page is not responding. Wait, or go elsewhere; if it shows a browser prompt, use ask_user.',
    );
  if (code === 'page_changed') return failure(code, 'The page is still changing. Wait a moment.');
  if (/^(about:blank|chrome:\/\/new-?tab|chrome-search:|$)/.test(tab.info.url))
    return failure(code, 'This is an empty tab. Use go_to_url or search_google.');
  if (code !== 'unscriptable') return failure(code, `${message}. ${MOVE_ON}`);
  if (tab.loads.error || (await showsErrorPage(tab))) {
    const cause = tab.loads.error ? ` (${tab.loads.error})` : '';
    return failure('load_failed', `The page failed to load${cause}. Check the address. ${MOVE_ON}`);
  }
  return failure(code, `The browser lets no extension read this page. ${MOVE_ON}`);
}

/** Ends early, with the reason, when a dialog opens or the tab closes: a call to the page would then never return. */
export async function unlessObstructed<Value>(
  tab: RunTab,
  mayVisit: (url: string) => boolean,
  work: () => Promise<Value>,
  obstructed: (obstacle: Failure) => Value,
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
