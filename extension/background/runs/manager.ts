import { fromBase64 } from '../../../src/base64';
import { notice } from '../../../src/notice';
import type { PageFile } from '../../../src/page/browser';
import { isAboutRequests } from '../../../src/policy/approval-card';
import type { Shown } from '../../../src/policy/exfiltration';
import { type ClientMark, type EventBody, type EventOf, isLive, LIVE_STATUSES } from '../../../src/run/events';
import { withoutSecretInName } from '../../../src/run/files';
import type { ControlFields, ControlType } from '../../messaging/control';
import { publish } from '../../messaging/run-feed';
import { saveFile } from '../../storage/files';
import { deleteRuns, listRunsWithStatus } from '../../storage/runs';
import { readMark, writeMark } from '../../storage/session-marks';
import { clearAttention, showAttention } from '../attention';
import { currentSettings, guardingSettings, updateSettings } from '../current-settings';
import { Refusal } from '../refusal';
import { hostsChosenWith } from './chosen-sites';
import { assertTabsExist, findTabs, survivingTabs, type TabChoice } from './find-tabs';
import { exclusively, type HostedRun } from './hosted-run';
import { assertTabsFree, eventsOf, host, hostedRun, unhost, whileDeleting, withRun } from './hosts';
import { followReplacedTabs } from './replaced-tabs';

const USER_ACTED = 'The run was paused, and the user may have acted on the page. Read it afresh before you go on.';
const CONTINUED = 'The run was interrupted, and the user has continued it. Read the page afresh.';

type Extras = Partial<Pick<ControlFields<'run.message'>, 'otherTabIds' | 'files'>>;
type WithOptionalExtras<Type extends ControlType> = Omit<ControlFields<Type>, keyof Extras> & Extras;

export interface StartOptions {
  /** For a caller that has to store the id before the run exists. */
  runId?: string;
  /** What the user has allowed beforehand. */
  allowances?: string[];
  /** Recorded before the first step. */
  events?: EventBody[];
  client?: {
    mark: ClientMark;
    /** What the client has read in its earlier runs. */
    shown: Shown[];
    secretPages: EventOf<'started'>['secretPages'];
    isTabGiven?: boolean;
    /** Called once the run is stored, and before its first step. */
    onStarted(runId: string): Promise<void>;
  };
}

export async function startRun(
  { task, tabId, otherTabIds, files }: ControlFields<'run.start'>,
  { runId = crypto.randomUUID(), allowances, events = [], client }: StartOptions = {},
): Promise<{ runId: string }> {
  const tabIds = [...new Set([tabId, ...otherTabIds])];
  await assertTabsExist(tabIds);
  // A client's tab is the user's choice only if they have just shared it.
  const hosts = client && !client.isTabGiven ? [] : await hostsChosenWith(tabId, otherTabIds);
  assertTabsFree(tabIds);
  const run = host(runId, []);
  const vision = currentSettings().vision !== 'off';
  run.log.record({
    type: 'started',
    task,
    date: today(),
    vision,
    allowances,
    client: client?.mark,
    secretPages: client?.secretPages,
  });
  run.log.record({ type: 'tabs_changed', tabIds, currentTabId: tabId });
  run.log.record({ type: 'sites_chosen', hosts });
  for (const event of events) run.log.record(event);
  await exclusively(runId, async () => {
    try {
      await writeMark(runId, 'live');
      await attach(run, files);
      if (client) await (await run.shownText()).add({ pieces: client.shown });
      await run.log.flush();
      await client?.onStarted(runId);
    } catch (error) {
      unhost(runId);
      await deleteRuns([runId]);
      throw error;
    }
    await run.proceed();
  });
  return { runId };
}

export function stopRun({ runId }: ControlFields<'run.stop'>): Promise<void> {
  return withRun(runId, async (run) => {
    if (isLive(run.summary.status) || run.summary.status === 'interrupted') await run.halt({ status: 'stopped' });
  });
}

export function pauseRun({ runId }: ControlFields<'run.pause'>): Promise<void> {
  return withRun(runId, async (run) => {
    if (!isLive(run.summary.status)) throw new Refusal(notice('error_not_running'));
    if (run.summary.status !== 'paused') await run.halt({ status: 'paused' });
  });
}

export function resumeRun({ runId, tabId, text, ...extras }: WithOptionalExtras<'run.resume'>): Promise<void> {
  return withRun(runId, async (run) => {
    const { status } = run.summary;
    if (status === 'running' || status === 'waiting') return;
    if (status === 'done') throw new Refusal(notice('error_already_done'));
    const tabs = await findTabs(run.summary, tabId);
    await assertTabsExist(extras.otherTabIds ?? []);
    assertTabsFree(extras.otherTabIds ?? [], run);
    await attach(run, extras.files ?? []);
    await claim(run, tabs);
    await addExtras(run, { otherTabIds: extras.otherTabIds });
    if (run.log.state.lastReplied || status === 'paused') {
      run.log.record({ type: 'model_told', text: status === 'paused' ? USER_ACTED : CONTINUED });
    }
    if (text) await run.note(text);
    await run.proceed();
  });
}

/** Steers a live run, answers one that asked something, or follows up one that has ended. */
export function messageRun({ runId, text, tabId, otherTabIds, files }: ControlFields<'run.message'>): Promise<void> {
  return withRun(runId, async (run) => {
    const { status, question } = run.summary;
    if (isLive(status)) await addExtras(run, { otherTabIds, files });
    else {
      await assertTabsExist(otherTabIds);
      await attach(run, files);
      const hosts = await hostsChosenWith(tabId, otherTabIds, run.log.state);
      await claim(run, await followUpTabs(run, tabId, otherTabIds));
      if (hosts.length) run.log.record({ type: 'sites_chosen', hosts });
    }
    if (question?.kind === 'ask') run.log.record({ type: 'answered', answer: { text } });
    else await run.note(text);
    // Words in place of an approval are no approval.
    if (question?.kind === 'approval') run.log.record({ type: 'answered', answer: { approved: false } });
    if (run.summary.status === 'running' && status !== 'running') await run.proceed();
    else await run.log.flush();
  });
}

export function answerRun({
  runId,
  key,
  otherTabIds,
  files,
  ...answer
}: WithOptionalExtras<'run.answer'>): Promise<void> {
  return withRun(runId, async (run) => {
    const { question } = run.summary;
    if (!question) throw new Refusal(notice('error_not_waiting'));
    if (question.kind !== 'ask' && answer.approved === undefined) throw new Refusal(notice('error_answer_missing'));
    if (key && (question.kind !== 'approval' || key !== question.key))
      throw new Refusal(notice('error_question_changed'));
    if (question.kind === 'token_cap' && !answer.approved) return run.halt({ status: 'stopped' });
    if (answer.approved && answer.site && isAboutRequests(question)) {
      const kinds = [...currentSettings().allowedRequests, ...question.requests];
      const unique = new Map(kinds.map(({ site, request }) => [`${site} ${request}`, { site, request }]));
      await updateSettings({ allowedRequests: [...unique.values()] });
    }
    await addExtras(run, { otherTabIds, files });
    // Words are the answer to a question, and the reason for a denial. Beside an approval they are a note.
    const note = question.kind !== 'ask' && answer.approved ? answer.text : undefined;
    run.log.record({ type: 'answered', answer: note ? { ...answer, text: undefined } : answer });
    if (note) await run.note(note);
    await run.proceed();
  });
}

export async function removeRuns(runIds: string[]): Promise<void> {
  if (!runIds.length) return;
  const end = async (runId: string): Promise<void> => {
    const run = hostedRun(runId);
    if (run && isLive(run.summary.status)) await run.halt({ status: 'stopped' });
    unhost(runId);
    await clearAttention(runId);
  };
  await whileDeleting(runIds, async () => {
    await Promise.all(runIds.map((runId) => exclusively(runId, () => end(runId))));
    await deleteRuns(runIds);
  });
  publish({ type: 'deleted', runIds });
}

/** After the worker's death, live runs go on. After a restart of the browser or the extension, they wait for the user. */
export async function recoverRuns(): Promise<void> {
  // One run that cannot be recovered must not keep the worker from starting.
  for (const { runId } of await listRunsWithStatus(LIVE_STATUSES)) await recoverRun(runId).catch(console.error);
  for (const summary of await listRunsWithStatus(['interrupted'])) {
    // The badge is for those that were interrupted since the browser started.
    if (await readMark(summary.runId)) void showAttention(summary, { quietly: true });
  }
}

async function recoverRun(runId: string): Promise<void> {
  const run = host(runId, await eventsOf(runId));
  const mark = await readMark(runId);
  const hasTabs = (await survivingTabs(run.summary)).length > 0 || (await followReplacedTabs(run));
  if (mark !== 'live') {
    run.log.record({ type: 'tabs_changed', tabIds: [], currentTabId: -1 });
    await run.halt({ status: 'interrupted', reason: notice('interrupted_restart') });
  } else if (!hasTabs) {
    await run.halt({ status: 'failed', reason: notice('error_tab_closed') });
  } else {
    void exclusively(runId, () => run.recover());
  }
}

async function followUpTabs(
  { summary }: HostedRun,
  tabId: number | undefined,
  otherTabIds: number[],
): Promise<TabChoice> {
  if (tabId !== undefined) await assertTabsExist([tabId]);
  const { tabIds, currentTabId } =
    tabId === undefined ? await findTabs(summary) : { tabIds: await survivingTabs(summary), currentTabId: tabId };
  return { tabIds: [...new Set([...tabIds, currentTabId, ...otherTabIds])], currentTabId };
}

/** Makes the run `running` in these tabs. */
async function claim(run: HostedRun, { tabIds, currentTabId }: TabChoice): Promise<void> {
  const { summary } = run;
  if (summary.currentTabId !== currentTabId || summary.tabIds.join() !== tabIds.join()) {
    assertTabsFree(tabIds, run);
    await run.moveTo(tabIds, currentTabId);
  }
  assertTabsFree(tabIds, run);
  run.log.record({ type: 'status_changed', status: 'running' });
}

/** Gives a live run the files and tabs that came with the user's words. */
export async function addExtras(run: HostedRun, { otherTabIds = [], files = [] }: Extras): Promise<void> {
  await assertTabsExist(otherTabIds);
  await attach(run, files);
  if (!otherTabIds.length) return;
  const hosts = await hostsChosenWith(undefined, otherTabIds, run.log.state);
  assertTabsFree(otherTabIds, run);
  await run.moveTo([...new Set([...run.summary.tabIds, ...otherTabIds])], run.summary.currentTabId);
  if (hosts.length) run.log.record({ type: 'sites_chosen', hosts });
}

async function attach(run: HostedRun, files: PageFile[]): Promise<void> {
  for (const { name, type, base64 } of files) {
    const file = withoutSecretInName(new File([fromBase64(base64)], name, { type }), guardingSettings());
    await saveFile(run.summary.runId, file);
    run.log.record({ type: 'file_added', file: { name: file.name, size: file.size, origin: 'attached' } });
  }
}

export function today(): string {
  const now = new Date();
  const weekday = now.toLocaleDateString('en-US', { weekday: 'long' });
  // Swedish dates are ISO dates, in local time.
  const dateAndTime = now.toLocaleString('sv-SE', { dateStyle: 'short', timeStyle: 'short' });
  return `${weekday} ${dateAndTime}, time zone ${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
}
