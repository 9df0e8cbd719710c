import browser from 'webextension-polyfill';
import { endedBefore } from '../../src/run/summary';
import { DAY_MS } from '../../src/time';
import { pruneExchanges } from '../storage/exchanges';
import { deleteReadings } from '../storage/readings';
import { listRuns } from '../storage/runs';
import { currentSettings } from './current-settings';
import { removeRuns } from './runs/manager';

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
  const runs = await listRuns();
  // The page text kept for the guards goes with the bodies, but not while a follow-up is likely.
  await deleteReadings(endedBefore(runs, Math.max(1, keepBodiesDays)));
  if (keepRunsDays) await removeRuns(endedBefore(runs, keepRunsDays));
}
