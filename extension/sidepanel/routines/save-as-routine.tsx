import { signal, useSignal } from '@preact/signals';
import { LoaderCircle, Repeat } from 'lucide-preact';
import type { VNode } from 'preact';
import type { RunView } from '../../../src/run/view';
import { collapseSpaces, truncate } from '../../../src/text';
import { t } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import { Button } from '../components/button';
import { run as shownRun } from '../state/conversation';
import { currentView } from '../state/navigation';
import { hasEndpoint } from '../state/settings';
import { showToast } from '../state/toast';
import { openRoutine } from './state';

/** The runs that are being saved. It can take minutes, in which the user may look at something else. */
const saving = signal<string[]>([]);

async function saveRun(runId: string, name: string): Promise<void> {
  if (saving.value.includes(runId)) return;
  saving.value = [...saving.value, runId];
  const reply = await sendControl('routine.save', { runId, name });
  saving.value = saving.value.filter((other) => other !== runId);
  if (!reply.ok) showToast(reply.error);
  else if (currentView.value === 'chat' && shownRun.value?.runId === runId) openRoutine(reply.value.routineId);
  else showToast(t(reply.value.written === 'literal' ? 'routine_saved_literal' : 'routine_saved', { name }));
}

export function SaveAsRoutine({ run: { runId, task } }: { run: RunView }): VNode {
  const name = useSignal<string | undefined>(undefined);
  const isSaving = saving.value.includes(runId);
  const save = (event: Event): void => {
    event.preventDefault();
    void saveRun(runId, name.value ?? '');
  };
  if (isSaving) {
    return (
      <p class="entry-editor save-routine saving" role="status" tabIndex={-1} ref={takeLostFocus}>
        <LoaderCircle class="status-icon running" />
        {t(hasEndpoint.value ? 'routine_saving_model' : 'routine_saving')}
      </p>
    );
  }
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
        <p class="hint">{t(hasEndpoint.value ? 'routine_save_hint_model' : 'routine_save_hint')}</p>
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

/** It has taken the place of the form, and is read out when it gets the focus. */
function takeLostFocus(status: HTMLElement | null): void {
  if (document.activeElement === document.body) status?.focus();
}

function selectAll(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
  input?.form?.scrollIntoView({ block: 'nearest' });
}
