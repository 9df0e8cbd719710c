import { modelDriver } from '../../../src/agent/driver';
import { agentState } from '../../../src/agent/state';
import type { ModelProgress } from '../../../src/llm/model';
import { clientDriver, startingAt } from '../../../src/mcp/driver';
import { clientState } from '../../../src/mcp/state';
import { Turns } from '../../../src/mcp/turns';
import { notice } from '../../../src/notice';
import type { Browser, BrowserSignal } from '../../../src/page/browser';
import { policyOf } from '../../../src/policy/policy';
import { routineDriver } from '../../../src/routines/replay/driver';
import { replayPosition } from '../../../src/routines/replay/position';
import { isLive, type RunEvent } from '../../../src/run/events';
import { keepDownload, withoutSecretInName } from '../../../src/run/files';
import { RunLog } from '../../../src/run/log';
import { runSteps, yieldToNote } from '../../../src/run/loop';
import { recoverStep } from '../../../src/run/recovery';
import { RequestGuard } from '../../../src/run/request-guard';
import type { Driver, Halt } from '../../../src/run/run';
import { Session } from '../../../src/run/session';
import type { ShownText } from '../../../src/run/shown-text';
import { StepClock } from '../../../src/run/step-clock';
import { isDrivenByClient, type RunSummary } from '../../../src/run/summary';
import { truncate } from '../../../src/text';
import { abortable, within } from '../../../src/time';
import { t, word } from '../../messaging/i18n';
import { progressPublisher, publish } from '../../messaging/run-feed';
import { appendEvents } from '../../storage/runs';
import { writeMark } from '../../storage/session-marks';
import { showAttention } from '../attention';
import { createChromeBrowser, releaseTabs } from '../browser/chrome-browser';
import { guardingSettings, noteAlteredSecrets } from '../current-settings';
import { hasModel, modelSource } from '../endpoint';
import { keepAlive } from '../keep-alive';
import { fileEngines } from '../offscreen';
import { noticeOf } from '../refusal';
import { createRunStore } from './run-store';
import { haltFor, halts } from './signals';

/** Stop has to take effect within a second, even if the page is hung. */
const LET_GO_MS = 400;
const LET_GO_UNHURRIED_MS = 3000;

/** Runs `change` while nothing else changes this run. */
export function exclusively<Value>(runId: string, change: () => Promise<Value>): Promise<Value> {
  return navigator.locks.request(`run:${runId}`, change);
}

const changeListeners = new Set<(run: HostedRun) => void>();

/** A run has stored events, or it has become its client's turn. Returns the function that stops listening. */
export function onRunChanged(listener: (run: HostedRun) => void): () => void {
  changeListeners.add(listener);
  return () => void changeListeners.delete(listener);
}

/** Resolves once `holds` does, or the signal aborts. */
export async function whenRun(run: HostedRun, holds: (run: HostedRun) => boolean, signal: AbortSignal): Promise<void> {
  if (holds(run)) return;
  const { promise, resolve } = Promise.withResolvers<void>();
  const stopListening = onRunChanged(() => holds(run) && resolve());
  await abortable(promise, signal).catch(() => {});
  stopListening();
}

/** A run in this worker: its log, its hold on the browser, and the loop while that runs. Change it `exclusively`. */
export class HostedRun {
  readonly log: RunLog;
  readonly requests: RequestGuard;
  readonly turns = new Turns(() => this.tellOfChange());
  private readonly store: ReturnType<typeof createRunStore>;
  private readonly clock = new StepClock();
  private browser: Promise<Browser> | undefined;
  private loop: { abort: AbortController; ended: Promise<unknown> } | undefined;
  private progress: ModelProgress | undefined;
  private letWorkerSleep: (() => void) | undefined;

  constructor(
    runId: string,
    stored: RunEvent[],
    private readonly onEnded: (run: HostedRun) => void,
  ) {
    const projections = [agentState, replayPosition, clientState];
    this.log = new RunLog(runId, stored, projections, guardingSettings, async (summary, events) => {
      await appendEvents(summary, events);
      publish({ type: 'events', summary, events });
      this.tellOfChange();
    });
    this.store = createRunStore(this.log);
    this.requests = new RequestGuard(this.log, this.settings, () => this.turns.take([]));
  }

  /** A dry run sends no write unasked, not even one that its recording did not have. */
  private readonly settings: typeof guardingSettings = () =>
    this.summary.routine?.dry
      ? { ...guardingSettings(), approvals: 'writes', allowedRequests: [] }
      : guardingSettings();

  get summary(): RunSummary {
    return this.log.state.summary;
  }

  /** The model call's wait for another try, if it is in one. */
  get retry(): ModelProgress | undefined {
    return this.progress?.type === 'retrying' && this.progress.at > Date.now() ? this.progress : undefined;
  }

  shownText(): Promise<ShownText> {
    return this.store.shownText();
  }

  /** Starts the loop. The run's status must be `running`. */
  async proceed(): Promise<void> {
    this.letWorkerSleep ??= keepAlive();
    await writeMark(this.summary.runId, 'live');
    // An answer or a resume that was accepted must outlive this worker. If storage is full, the gate ends the run.
    await this.log.flush().catch(() => {});
    void showAttention(this.summary);
    const abort = new AbortController();
    const ended = this.drive(abort.signal).catch((error): Halt => ({ status: 'failed', reason: noticeOf(error) }));
    this.loop = { abort, ended };
    void ended.then((halt) => exclusively(this.summary.runId, async () => abort.signal.aborted || this.halt(halt)));
  }

  /** Ends the loop, if it runs, and records why. */
  async halt(halt: Halt): Promise<void> {
    await this.stopLoop();
    // Started before the status is written, so whoever sees the status and then reads finds them.
    void this.store.flush();
    if ('question' in halt) {
      // Until an approval is answered the page stays held: it may have a dialog open.
      if (halt.question.kind !== 'approval') await this.letGo('release', LET_GO_UNHURRIED_MS);
      this.log.record({ type: 'asked', question: halt.question });
    } else if (halt.status === 'done' && this.log.state.unreadMessage) {
      // The message came as the run was ending, which makes it a follow-up.
      this.log.record({ type: 'status_changed', ...halt });
      this.log.record({ type: 'status_changed', status: 'running' });
      return this.proceed();
    } else {
      await this.recoverStep(halt.status === 'paused');
      const [unasked] = halt.status === 'paused' ? [] : this.requests.unasked();
      if (unasked)
        this.log.record({ type: 'user_told', notice: notice('note_request_unsent', { request: unasked.kind }) });
      await this.letGo(
        halt.status === 'paused' ? 'release' : 'close',
        halt.status === 'done' ? LET_GO_UNHURRIED_MS : LET_GO_MS,
      );
      this.log.record({ type: 'status_changed', ...halt });
      this.letWorkerSleep?.();
      this.letWorkerSleep = undefined;
    }
    await this.announce();
  }

  async recoverStep(goesOn: boolean, sawInputSince?: (time: number) => Promise<boolean>): Promise<void> {
    await recoverStep({ log: this.log, clock: this.clock }, sawInputSince, goesOn);
  }

  /** Takes the run over from a worker that died. */
  async recover(): Promise<void> {
    if (this.summary.question?.kind === 'approval') {
      // The page's writes are still judged while the user decides.
      this.letWorkerSleep ??= keepAlive();
      await (await this.holdBrowser()).seesWrites(AbortSignal.timeout(LET_GO_UNHURRIED_MS)).catch(() => {});
    }
    if (this.summary.status !== 'running') return showAttention(this.summary, { quietly: true });
    this.letWorkerSleep ??= keepAlive();
    const sawInputSince = async (time: number): Promise<boolean> =>
      (await this.holdBrowser()).sawInputSince(time, AbortSignal.timeout(LET_GO_UNHURRIED_MS));
    // An answer that no action has used yet still holds: the gate checks it against the page as it is now.
    if (!this.log.state.answered) await this.recoverStep(true, (time) => sawInputSince(time).catch(() => true));
    await this.proceed();
  }

  /** Records the user's message. A step that is not in the middle of an action starts again, so as to read it. */
  async note(text: string): Promise<void> {
    const { open, answered, result } = this.log.state;
    this.log.record({ type: 'user_message', text });
    if (open?.inFlight || open?.ongoing || answered || result || !(await this.stopLoop())) return;
    if (this.log.state.open) yieldToNote({ log: this.log, clock: this.clock });
    await this.proceed();
  }

  /** Gives up the open step, and any question about it. The run goes on. */
  async cancelStep(): Promise<void> {
    const { status } = this.summary;
    if (!this.log.state.open || (status !== 'running' && status !== 'waiting')) return;
    await this.stopLoop();
    await this.recoverStep(false);
    if (status === 'waiting') this.log.record({ type: 'status_changed', status: 'running' });
    await this.proceed();
  }

  /** Records other tabs for the run. A loop that runs starts its step again. */
  async moveTo(tabIds: number[], currentTabId: number): Promise<void> {
    const wasLooping = await this.stopLoop();
    if (wasLooping) await this.recoverStep(true);
    if (this.browser) await this.letGo('close', LET_GO_UNHURRIED_MS);
    this.log.record({ type: 'tabs_changed', tabIds, currentTabId });
    if (wasLooping) await this.proceed();
  }

  private async drive(signal: AbortSignal): Promise<Halt> {
    const { log, store, clock, requests } = this;
    const session = new Session({
      log,
      store,
      clock,
      requests,
      engines: fileEngines,
      browser: await this.holdBrowser(),
      settings: this.settings,
    });
    return runSteps(session, this.driverFor(session), signal);
  }

  private driverFor(session: Session): Driver {
    if (isDrivenByClient(this.summary)) return clientDriver(session, this.turns, guardingSettings);
    const publishProgress = progressPublisher(this.summary.runId);
    const model = modelDriver({
      session,
      settings: guardingSettings,
      model: modelSource(),
      onProgress: (progress) => {
        this.progress = progress;
        publishProgress(progress);
      },
      saveExchange: this.store.saveExchange,
    });
    if (this.log.get(replayPosition)) return routineDriver(session, model, hasModel, word);
    const startUrl = this.summary.client?.startUrl;
    return startUrl ? startingAt(startUrl, session, model) : model;
  }

  private tellOfChange(): void {
    for (const listener of changeListeners) listener(this);
  }

  private async stopLoop(): Promise<boolean> {
    const { loop } = this;
    if (!loop) return false;
    this.loop = this.progress = undefined;
    loop.abort.abort();
    await within(LET_GO_MS, loop.ended);
    return true;
  }

  private holdBrowser(): Promise<Browser> {
    const { runId, task, tabIds, currentTabId } = this.summary;
    this.browser ??= Promise.resolve(
      createChromeBrowser({
        runId,
        tabIds,
        currentTabId,
        firstIndex: this.log.state.nextIndex,
        get highlights(): boolean {
          return guardingSettings().highlights;
        },
        groupTitle: `${t('app_name')}: ${truncate(task, 24)}`,
        mayVisit: (url) => policyOf(guardingSettings()).sites.mayVisit(url),
        requests: this.requests,
        onAlteredSecrets: noteAlteredSecrets,
        keepDownload: (file, urls) =>
          keepDownload({ log: this.log, store: this.store }, withoutSecretInName(file, guardingSettings()), urls),
        onSignal: (signal) => this.onBrowserSignal(signal),
      }),
    );
    return this.browser;
  }

  private async letGo(how: 'release' | 'close', capMs: number): Promise<void> {
    const lettingGo = this.browser ? this.browser.then((browser) => browser[how]()) : releaseTabs(this.summary.tabIds);
    if (how === 'close') this.browser = undefined;
    // A tab that is gone needs no cleaning up.
    await within(
      capMs,
      lettingGo.catch(() => {}),
    );
  }

  private async announce(): Promise<void> {
    const { summary } = this;
    const hasEnded = !isLive(summary.status);
    void showAttention(summary);
    try {
      await this.log.flush();
    } catch {
      // With storage full, the run stays in this worker, and the panel still has to learn why it ended.
      publish({ type: 'events', summary, events: this.log.unwritten });
      this.tellOfChange();
    }
    if (!hasEnded) return;
    // After the flush: a run that is stored as live and not marked so would be taken for one that a restart cut off.
    await writeMark(summary.runId, 'ended');
    if (!this.log.unwritten.length) this.onEnded(this);
  }

  private onBrowserSignal(signal: BrowserSignal): void {
    const { runId, status } = this.summary;
    if (!isLive(status)) return;
    if (signal.type === 'tabs_changed') {
      this.log.record(signal);
    } else if (signal.type === 'input_mode') {
      const { mode, policyRefusal: detail } = signal;
      this.log.record({
        type: 'user_told',
        notice: detail ? notice('note_input_policy', { detail }) : notice(`note_input_${mode}`),
      });
    } else if (signal.type === 'retries_blocked') {
      this.log.record({ type: 'user_told', notice: notice('note_retries_blocked') });
    } else if (halts(signal, this.summary)) {
      // At once, so that nothing more is read or done while the lock is awaited.
      this.loop?.abort.abort();
      void exclusively(runId, async () => isLive(this.summary.status) && this.halt(haltFor(signal)));
    }
  }
}
