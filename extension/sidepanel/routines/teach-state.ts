import { signal } from '@preact/signals';
import { t } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import { NOT_TEACHING, type TeachingState } from '../../messaging/teach-control';
import { onTeaching } from '../../messaging/teach-feed';
import { command } from '../state/commands';
import { activeTab, refreshTabs } from '../state/tabs';
import { showToast } from '../state/toast';
import { openRoutine } from './state';

export const teaching = signal<TeachingState>(NOT_TEACHING);
/** Stop was pressed, and the site has yet to answer the last step. */
export const isStopping = signal(false);

/** The panel does not wait for this, since the worker may be asleep. */
export async function followTeaching(): Promise<void> {
  onTeaching((state) => {
    teaching.value = state;
  });
  const reply = await sendControl('teach.get', {});
  if (reply.ok && teaching.value === NOT_TEACHING) teaching.value = reply.value;
}

export function showTeaching(): void {
  openRoutine('');
}

export async function startTeaching(): Promise<void> {
  await refreshTabs();
  const tabId = activeTab.value?.id;
  if (tabId === undefined) showToast(t('panel_no_tab'));
  else await command('teach.start', { tabId });
}

export async function stopTeaching(): Promise<void> {
  showTeaching();
  isStopping.value = true;
  await command('teach.stop', {});
  isStopping.value = false;
}
