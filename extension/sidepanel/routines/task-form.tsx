import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { fail, ok, type Result } from '../../../src/result';
import { collapseSpaces, truncate } from '../../../src/text';
import { isWebUrl } from '../../../src/url';
import { t } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import type { Problem } from '../state/settings';
import { activeTab } from '../state/tabs';
import { EditForm, FormField } from './edit-form';
import { openRoutine } from './state';

/** What the user typed as a start page, which may be nothing, or lack its scheme. */
export function startUrlOf(text: string): Result<string, string> {
  const address = text.trim();
  const url = !address || isWebUrl(address) ? address : `https://${address}`;
  return !url || URL.canParse(url) ? ok(url) : fail(t('routine_bad_address', { address }));
}

/** Saves a task that the model carries out afresh each time. */
export function TaskForm({ onClose }: { onClose(): void }): VNode {
  const here = activeTab.peek()?.url ?? '';
  const task = useSignal('');
  const address = useSignal(isWebUrl(here) ? here : '');
  const save = async (): Promise<Problem> => {
    const startUrl = startUrlOf(address.value);
    if (!task.value.trim()) return t('routine_task_missing');
    if (!startUrl.ok) return startUrl.error;
    const name = truncate(collapseSpaces(task.value), 60);
    const reply = await sendControl('routine.saveTask', { name, task: task.value, startUrl: startUrl.value });
    if (!reply.ok) return reply.error;
    openRoutine(reply.value.routineId);
    return undefined;
  };
  return (
    <EditForm onSave={save} onClose={onClose}>
      <FormField label={t('routine_task')} hint={t('routine_task_hint')} typed={task} isLong />
      <FormField label={t('routine_start_page')} typed={address} />
    </EditForm>
  );
}
