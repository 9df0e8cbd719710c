import { signal } from '@preact/signals';
import { fail, messageOf, type Result } from '../../../src/result';
import type { ControlInput, ControlType } from '../../messaging/control';
import { t } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import { neverStarted, returnFailedTask, run, showRun } from './conversation';
import { attachments, draft, draftProblem, encodeAttachment, focusRequests, setDraft, sharedTabIds } from './draft';
import { currentView } from './navigation';
import { hasEndpoint, settingsSaved } from './settings';
import { activeTab, refreshTabs, tabById } from './tabs';
import { showToast } from './toast';

const sending = signal(false);

/** Sends a control message whose refusal needs no more than saying. */
export async function command<Type extends ControlType>(type: Type, fields: ControlInput<Type>): Promise<boolean> {
  const reply = await sendControl(type, fields);
  if (!reply.ok) showToast(reply.error);
  return reply.ok;
}

export async function openRun(runId: string): Promise<void> {
  await showRun(runId);
  currentView.value = 'chat';
}

/** Shows a clean page, with `text` in the task box if given. A live run goes on. */
export function newTask(text?: string): void {
  void openRun('');
  if (text !== undefined) setDraft(text);
  focusRequests.value++;
}

export async function resume(runId: string): Promise<void> {
  focusRequests.value++;
  await settingsSaved();
  if (draft.value === run.value?.task) setDraft('');
  if (!(await command('run.resume', { runId, tabId: activeTab.value?.id }))) returnFailedTask();
}

/** Starts, steers, answers or follows up, as the run on screen calls for. The draft is kept unless that worked. */
export async function submitDraft(): Promise<void> {
  const typed = draft.value;
  if (sending.value) return;
  focusRequests.value++;
  if (!typed.trim()) return;
  sending.value = true;
  const reply = await deliver(typed.trim()).catch((error) => fail(messageOf(error)));
  sending.value = false;
  if (!reply.ok) {
    draftProblem.value = reply.error;
    return;
  }
  if (draft.value.startsWith(typed)) setDraft(draft.value.slice(typed.length));
  attachments.value = [];
  sharedTabIds.value = [];
  returnFailedTask();
}

async function deliver(text: string): Promise<Result<unknown, string>> {
  if (!hasEndpoint.value) return fail(t('panel_no_endpoint'));
  const shown = run.value;
  const [files] = await Promise.all([
    Promise.all(attachments.value.map(encodeAttachment)),
    refreshTabs(),
    settingsSaved(),
  ]);
  const tabId = activeTab.value?.id;
  const otherTabIds = sharedTabIds.value.filter((id) => id !== tabId && tabById(id));
  if (shown && !neverStarted(shown)) {
    return sendControl('run.message', { runId: shown.runId, text, files, tabId, otherTabIds });
  }
  if (tabId === undefined) return fail(t('panel_no_tab'));
  const reply = await sendControl('run.start', { task: text, tabId, otherTabIds, files });
  if (reply.ok) await showRun(reply.value.runId);
  return reply;
}
