import { effect, signal } from '@preact/signals';
import { fail, messageOf, type Result } from '../../../src/result';
import type { Answer } from '../../../src/run/events';
import { isDrivenByClient } from '../../../src/run/summary';
import type { ControlFields, ControlInput, ControlType } from '../../messaging/control';
import { t } from '../../messaging/i18n';
import { sendControl } from '../../messaging/send-control';
import type { HandOff } from '../../storage/hand-off';
import { neverStarted, returnFailedTask, run, showRun } from './conversation';
import {
  attachments,
  draft,
  draftProblem,
  encodeAttachment,
  focusRequests,
  offerDraft,
  setDraft,
  sharedTabIds,
} from './draft';
import { currentView } from './navigation';
import { hasEndpoint, settingsSaved } from './settings';
import { activeTab, refreshTabs, tabById } from './tabs';
import { showToast } from './toast';

type Message = Omit<ControlFields<'run.message'>, 'runId'>;

const sending = signal(false);

effect(() => {
  if (hasEndpoint.value && draftProblem.value === t('panel_no_endpoint')) draftProblem.value = '';
});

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
  draftProblem.value = '';
  if (text !== undefined) offerDraft(text);
  focusRequests.value++;
}

export function followHandOff(what: HandOff): void {
  if (what.kind === 'task') {
    newTask();
    // The user chose this text, so a second selection adds to the first.
    setDraft(`${draft.value.trim()}\n${what.text} `.trimStart());
  } else if (what.kind === 'run') void openRun(what.runId);
  else currentView.value = 'routines';
}

/** Continues the run on screen, with what is in the task box. */
export async function resume(runId: string): Promise<void> {
  // The task of a run that never started is put back in the box, and is no note to itself.
  if (draft.value === run.value?.task) setDraft('');
  await sendDraft((message) => sendControl('run.resume', { runId, ...message }));
}

/** Answers a question with a button, and with what is in the task box. `words` are the button's own. */
export function answer(runId: string, key: string | undefined, { text: words, ...choice }: Answer): Promise<void> {
  return sendDraft(({ text, files, otherTabIds }) => {
    const said = [words, text].filter(Boolean).join('\n') || undefined;
    return sendControl('run.answer', { runId, key, ...choice, text: said, files, otherTabIds });
  });
}

/** Starts, steers, answers or follows up, as the run on screen calls for. */
export async function submitDraft(): Promise<void> {
  if (draft.value.trim()) return sendDraft(deliver);
  focusRequests.value++;
  if (!sending.value && (attachments.value.length || sharedTabIds.value.length))
    draftProblem.value = t('panel_needs_words');
}

/** Hands `send` all that is in the task box, which is kept unless that worked. */
async function sendDraft(send: (message: Message) => Promise<Result<unknown, string>>): Promise<void> {
  if (sending.value) return;
  focusRequests.value++;
  const [typed, files, tabIds] = [draft.value, attachments.value, sharedTabIds.value];
  sending.value = true;
  const reply = await pack(typed, files, tabIds)
    .then(send)
    .catch((error) => fail(messageOf(error)));
  sending.value = false;
  if (reply.ok) {
    if (draft.value.startsWith(typed)) setDraft(draft.value.slice(typed.length));
    attachments.value = attachments.value.filter((file) => !files.includes(file));
    sharedTabIds.value = sharedTabIds.value.filter((id) => !tabIds.includes(id));
  }
  returnFailedTask();
  if (!reply.ok) draftProblem.value = reply.error;
}

async function pack(typed: string, attached: File[], tabIds: number[]): Promise<Message> {
  const [files] = await Promise.all([Promise.all(attached.map(encodeAttachment)), refreshTabs(), settingsSaved()]);
  const tabId = activeTab.value?.id;
  return { text: typed.trim(), files, tabId, otherTabIds: tabIds.filter((id) => id !== tabId && tabById(id)) };
}

async function deliver(message: Message): Promise<Result<unknown, string>> {
  const shown = run.value;
  if (!hasEndpoint.value && !(shown && isDrivenByClient(shown))) return fail(t('panel_no_endpoint'));
  if (shown && !neverStarted(shown)) return sendControl('run.message', { runId: shown.runId, ...message });
  const { text: task, tabId, ...extras } = message;
  if (tabId === undefined) return fail(t('panel_no_tab'));
  const reply = await sendControl('run.start', { task, tabId, ...extras });
  if (reply.ok) await showRun(reply.value.runId);
  return reply;
}
