import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { collapseSpaces, truncate } from '../../../src/text';
import { isWebUrl } from '../../../src/url';
import { t } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import { Button } from '../components/button';
import { TextField } from '../components/fields';
import { activeTab } from '../state/tabs';
import { showToast } from '../state/toast';
import { keepIn, openRoutine } from './state';

/** Saves a task that the model carries out afresh each time. */
export function TaskForm({ onClose }: { onClose(): void }): VNode {
  const here = activeTab.peek()?.url ?? '';
  const task = useSignal('');
  const address = useSignal(isWebUrl(here) ? here : '');
  const save = async (): Promise<void> => {
    const typed = address.value.trim();
    const startUrl = !typed || isWebUrl(typed) ? typed : `https://${typed}`;
    if (!task.value.trim()) return showToast(t('routine_task_missing'));
    if (startUrl && !URL.canParse(startUrl)) return showToast(t('routine_bad_address', { address: typed }));
    const name = truncate(collapseSpaces(task.value), 60);
    const reply = await sendControl('routine.saveTask', { name, task: task.value, startUrl });
    if (!reply.ok) return showToast(reply.error);
    onClose();
    openRoutine(reply.value.routineId);
  };
  return (
    <div class="entry-editor">
      <TextField
        label={t('routine_task')}
        hint={t('routine_task_hint')}
        kind="lines"
        value={task.value}
        onCommit={keepIn(task)}
      />
      <TextField label={t('routine_start_page')} value={address.value} onCommit={keepIn(address)} />
      <div class="buttons end">
        <Button onClick={onClose}>{t('panel_cancel')}</Button>
        <Button look="filled" onClick={save}>
          {t('routine_save')}
        </Button>
      </div>
    </div>
  );
}
