import type { Settings } from '../../../src/agent/settings';
import { endedBefore } from '../../../src/run/summary';
import { t } from '../../messaging/i18n';
import { listRuns } from '../../storage/runs';
import { confirm } from '../components/confirmation';
import { type Problem, settings, updateSettings } from '../state/settings';

/** What these settings would delete at once, in sentences. */
export async function lossesUnder(next: Settings): Promise<string[]> {
  const now = settings.value;
  const count = next.keepRunsDays ? endedBefore(await listRuns(), next.keepRunsDays).length : 0;
  const keepsLess = next.keepBodiesDays < now.keepBodiesDays || next.keepBodiesMegabytes < now.keepBodiesMegabytes;
  return [
    ...(count ? [t('settings_deletes_runs', { count, days: next.keepRunsDays })] : []),
    ...(keepsLess
      ? [t('settings_deletes_bodies', { days: next.keepBodiesDays, megabytes: next.keepBodiesMegabytes })]
      : []),
  ];
}

/** Asks first if tasks would be deleted: "3" may be the start of "30". */
export async function saveKeepRunsDays(keepRunsDays: number): Promise<Problem> {
  if (keepRunsDays === settings.value.keepRunsDays) return undefined;
  if (document.hidden) return t('settings_not_confirmed');
  const [text] = await lossesUnder({ ...settings.value, keepRunsDays });
  const question = { title: t('settings_deletes_title'), text, action: t('panel_delete') };
  return !text || (await confirm(question)) ? updateSettings({ keepRunsDays }) : undefined;
}
