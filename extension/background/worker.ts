import browser from 'webextension-polyfill';
import { parseWith } from '../../src/data/parsing';
import { onPartingSettings } from '../messaging/parting-settings';
import { listenForNotificationClicks, showBadge } from './attention';
import { answerOrphans } from './browser/cdp/orphans';
import { watchBlocks } from './browser/write-blocks';
import { listenForControl } from './control-listener';
import { restoreSettings, updateSettings } from './current-settings';
import { installEntryPoints } from './entry-points';
import { listenForWakeUps } from './keep-alive';
import { installMcp } from './mcp/link';
import { parseOffscreen } from './offscreen';
import { installOriginRule } from './origin-rule';
import { prune, schedulePruning } from './retention';
import { installRoutines } from './routines/install';
import { holderOf, onRunEnded } from './runs/hosts';
import { recoverRuns } from './runs/manager';
import { listenForReplacedTabs } from './runs/replaced-tabs';
import { recoverTeaching } from './teaching/teaching';

async function start(): Promise<void> {
  await Promise.all([
    // Content scripts could otherwise read keys and secrets.
    chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' }),
    installOriginRule(),
    restoreSettings(),
    showBadge(),
  ]);
  await Promise.all([recoverRuns(), recoverTeaching().catch(console.error)]);
}

parseWith(parseOffscreen);
// Chrome delivers the event that woke the worker only to listeners added before the first await.
const started = start();
listenForControl(started);
onPartingSettings((changes) => started.then(() => updateSettings(changes)).catch(console.error));
listenForWakeUps(started);
listenForNotificationClicks();
listenForReplacedTabs(started);
schedulePruning(started);
installEntryPoints();
watchBlocks();
answerOrphans(async (tabId) => {
  await started;
  const run = holderOf(tabId);
  return run && { guardsWrites: run.requests.scope() !== undefined };
});
installRoutines(started);
installMcp(started);
// A table ends a run for every row, and pruning reads the whole history.
onRunEnded(({ routine }) => routine?.table || prune());
// Having the listener starts the worker with the browser, which marks the runs that the restart interrupted.
browser.runtime.onStartup.addListener(() => {});
