import { signal } from '@preact/signals';
import type { ModelProgress } from '../../../src/llm/model';
import { isLive, LIVE_STATUSES, type RunEvent } from '../../../src/run/events';
import type { RunSummary } from '../../../src/run/summary';
import { applyToView, type RunView, viewOf } from '../../../src/run/view';
import { type FeedMessage, subscribe } from '../../messaging/run-feed';
import { sendControl } from '../../messaging/send-control';
import { shownRunOf } from '../../storage/panel-state';
import { listRunsWithStatus, readEvents } from '../../storage/runs';
import { draft, offerDraft } from './draft';
import { activeTab } from './tabs';

/** The run on screen. */
export const run = signal<RunView | undefined>(undefined);
/** Of that run's model call in flight. */
export const progress = signal<ModelProgress | undefined>(undefined);
/** Runs that are live, or were cut off and can be continued. */
export const unfinishedRuns = signal<RunSummary[]>([]);

let shownRunId = '';
let remembered: ReturnType<typeof shownRunOf>;

export async function startConversation(windowId: number): Promise<void> {
  remembered = shownRunOf(windowId);
  subscribe(receive);
  const [last, stored] = await Promise.all([remembered.load(), listRunsWithStatus([...LIVE_STATUSES, 'interrupted'])]);
  unfinishedRuns.value = stored.sort((a, b) => b.updatedAt - a.updatedAt);
  const live = stored.filter(({ status }) => isLive(status));
  const urgent = live.find(({ status }) => status === 'waiting') ?? live.find(isInActiveTab);
  const other = live.find(({ runId }) => runId === last) ?? live[0];
  await showRun((urgent ?? other)?.runId ?? last);
}

/** An empty id shows a clean page. */
export async function showRun(runId: string): Promise<void> {
  if (runId !== shownRunId) {
    shownRunId = runId;
    run.value = progress.value = undefined;
    void remembered.save(runId);
  }
  if (!runId) return;
  await catchUp(runId);
  if (run.value?.status === 'running') void showRetry(runId);
}

/** Progress is not stored, and a wait for another try is reported only as it begins. */
async function showRetry(runId: string): Promise<void> {
  const reply = await sendControl('run.retry', { runId });
  if (reply.ok && reply.value && runId === shownRunId) progress.value ??= reply.value;
}

/** A run that failed before the model decided anything: there is nothing in it to follow up. */
export function neverStarted({ status, steps, client }: RunView): boolean {
  return status === 'failed' && !client && steps.every(({ actions }) => !actions.length);
}

async function catchUp(runId: string): Promise<void> {
  const events = await readEvents(runId, run.value?.seq);
  if (runId === shownRunId) apply(events);
}

function apply(events: RunEvent[]): void {
  const before = run.value ?? viewOf(shownRunId, []);
  const fresh = events.filter(({ seq }) => seq > before.seq);
  if (!fresh.length) return;
  const after = fresh.reduce(applyToView, before);
  run.value = after;
  if (fresh.some(endsModelCall)) progress.value = undefined;
}

/** Events are stored before they are sent and progress is not, so a call's progress can overtake its `step_started`. */
function endsModelCall(event: RunEvent): boolean {
  if (event.type === 'model_called') return event.purpose === 'extraction' && event.usage !== undefined;
  if (event.type === 'status_changed') return event.status !== 'running';
  return event.type === 'decided' || event.type === 'reply_rejected' || event.type === 'user_message';
}

/** The last report of a stream is held back briefly, and can arrive after the decision. */
function isOvertaken(report: ModelProgress): boolean {
  const decided = run.value?.steps.findLast(({ nextGoal }) => nextGoal);
  return report.type === 'streaming' && report.nextGoal === decided?.nextGoal;
}

function receive(message: FeedMessage): void {
  if (message.type === 'progress') {
    if (message.runId === shownRunId && !isOvertaken(message.progress)) progress.value = message.progress;
  } else if (message.type === 'deleted') {
    unfinishedRuns.value = unfinishedRuns.value.filter(({ runId }) => !message.runIds.includes(runId));
    if (message.runIds.includes(shownRunId)) void showRun('');
  } else {
    void receiveEvents(message.summary, message.events);
  }
}

async function receiveEvents(summary: RunSummary, events: RunEvent[]): Promise<void> {
  const others = unfinishedRuns.value.filter(({ runId }) => runId !== summary.runId);
  unfinishedRuns.value = isLive(summary.status) || summary.status === 'interrupted' ? [summary, ...others] : others;
  if (summary.runId !== shownRunId) {
    if (deservesTheScreen(summary, events)) await showRun(summary.runId);
    return;
  }
  if (events[0]?.seq === (run.value?.seq ?? -1) + 1) apply(events);
  else await catchUp(summary.runId);
  returnFailedTask();
}

/** Puts the task back in the box, to be run again once the endpoint works. One with files is continued instead. */
export function returnFailedTask(): void {
  if (run.value && neverStarted(run.value) && !run.value.files.length && !draft.value) offerDraft(run.value.task);
}

/** A run that was started elsewhere takes over only a panel that the user is not busy with. */
function deservesTheScreen(summary: RunSummary, events: RunEvent[]): boolean {
  if (draft.value || summary.routine?.table || !events.some(({ type }) => type === 'started' || type === 'asked'))
    return false;
  return (
    !shownRunId ||
    ((isInActiveTab(summary) || summary.client !== undefined) && !(run.value && isLive(run.value.status)))
  );
}

function isInActiveTab({ tabIds }: RunSummary): boolean {
  return tabIds.includes(activeTab.value?.id ?? -1);
}
