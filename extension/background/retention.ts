import browser from 'webextension-polyfill';
import { isLive } from '../../src/agent/events';
import { pruneExchanges } from '../storage/exchanges';
import { listRuns } from '../storage/runs';
import { currentSettings } from './current-settings';
import { removeRuns } from './runs/manager';

const DAY_MS = 86_400_000;
const PRUNE_ALARM = 'prune';

export function schedulePruning(started: Promise<unknown>): void {
  browser.alarms.onAlarm.addListener(({ name }) => name === PRUNE_ALARM && started.then(prune));
  // Alarms can be lost in a restart or an update. Making one anew at every start would put it off for ever.
  void browser.alarms.get(PRUNE_ALARM).then((alarm) => {
    if (!alarm) void browser.alarms.create(PRUNE_ALARM, { delayInMinutes: 1, periodInMinutes: 60 });
  });
}

export async function prune(): Promise<void> {
  const { keepBodiesDays, keepBodiesMegabytes, keepRunsDays } = currentSettings();
  await pruneExchanges({ since: Date.now() - keepBodiesDays * DAY_MS, bytes: keepBodiesMegabytes * 1e6 });
  if (!keepRunsDays) return;
  const oldest = Date.now() - keepRunsDays * DAY_MS;
  const expired = (await listRuns()).filter(({ status, updatedAt }) => !isLive(status) && updatedAt < oldest);
  await removeRuns(expired.map(({ runId }) => runId));
}
