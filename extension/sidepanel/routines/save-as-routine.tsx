import { useSignal } from '@preact/signals';
import { Repeat } from 'lucide-preact';
import type { VNode } from 'preact';
import type { RunView } from '../../../src/run/view';
import { collapseSpaces, truncate } from '../../../src/text';
import { t } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import { Button } from '../components/button';
import { showToast } from '../state/toast';
import { openRoutine } from './state';

export function SaveAsRoutine({ run: { runId, task } }: { run: RunView }): VNode {
  const name = useSignal<string | undefined>(undefined);
  const save = async (event: Event): Promise<void> => {
    event.preventDefault();
    const reply = await sendControl('routine.save', { runId, name: name.value ?? '' });
    if (reply.ok) openRoutine(reply.value.routineId);
    else showToast(reply.error);
  };
  if (name.value === undefined) {
    return (
      <div class="buttons save-routine">
        <Button icon={Repeat} onClick={() => (name.value = truncate(collapseSpaces(task), 60))}>
          {t('routine_save_as')}
        </Button>
      </div>
    );
  }
  return (
    <form class="entry-editor save-routine" onSubmit={save}>
      <div class="field">
        <label for="routine-name">{t('routine_name')}</label>
        <input
          id="routine-name"
          ref={selectAll}
          required
          pattern=".*\S.*"
          maxLength={200}
          value={name.value}
          onInput={({ currentTarget }) => (name.value = currentTarget.value)}
        />
        <p class="hint">{t('routine_save_hint')}</p>
      </div>
      <div class="buttons end">
        <Button onClick={() => (name.value = undefined)}>{t('panel_cancel')}</Button>
        <Button type="submit" look="filled">
          {t('routine_save')}
        </Button>
      </div>
    </form>
  );
}

function selectAll(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
  input?.form?.scrollIntoView({ block: 'nearest' });
}
