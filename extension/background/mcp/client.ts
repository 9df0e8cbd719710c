import browser from 'webextension-polyfill';
import { shownByRun, stillRemembered } from '../../../src/mcp/shown';
import { clientState } from '../../../src/mcp/state';
import { type Notice, notice } from '../../../src/notice';
import type { Shown } from '../../../src/policy/exfiltration';
import { policyOf } from '../../../src/policy/policy';
import { actionLine } from '../../../src/run/action-line';
import { wordQuestion } from '../../../src/run/card-wording';
import type { ClientMark } from '../../../src/run/events';
import { collapseSpaces, truncate } from '../../../src/text';
import { t } from '../../messaging/i18n';
import type { McpState } from '../../messaging/mcp-feed';
import { type ClientRecord, readClientRecords, writeClientRecord } from '../../storage/mcp-client';
import { guardingSettings } from '../current-settings';
import { Refusal } from '../refusal';
import type { HostedRun } from '../runs/hosted-run';
import { hostedRun, withRun } from '../runs/hosts';
import { addExtras, type StartOptions, startRun } from '../runs/manager';
import { openBlankTab, tabLeftBy } from './client-tabs';

/** A client may stay connected for days, and Chrome shows its debugging bar for as long as a run lasts. */
const IDLE_MS = 15 * 60_000;

/** A client has at most one run of each kind at a time. */
export type RunKind = 'driven' | 'handedOver';

type Activity = Omit<Extract<McpState, { status: 'connected' }>, 'status' | 'name'>;

function attended(runId: string | undefined): HostedRun | undefined {
  const run = hostedRun(runId ?? '');
  return run?.summary.client?.phase === 'attending' ? run : undefined;
}

export async function endRun(runId: string | undefined, reason: Notice): Promise<void> {
  if (runId && attended(runId))
    await withRun(runId, async (run) => attended(runId) && run.halt({ status: 'stopped', reason }));
}

export async function endClientRuns(reason: Notice): Promise<void> {
  const [record] = await readClientRecords();
  await Promise.all([endRun(record?.driven, reason), endRun(record?.handedOver, reason)]);
}

/** The connected client, and its runs. */
export class Client {
  name = '';
  private record: ClientRecord;
  private readonly restored: Promise<void>;
  private readonly calls = new Set<Promise<unknown>>();
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(session: string) {
    this.record = { session };
    this.restored = this.restore();
    void this.attend(async () => {});
  }

  rename(name: string): void {
    this.name = truncate(collapseSpaces(name), 40) || t('mcp_unnamed_client');
  }

  /** Runs a call. The client counts as idle from the end of its last one. */
  attend<Value>(work: () => Promise<Value>): Promise<Value> {
    const call = this.restored.then(work).finally(() => {
      this.calls.delete(call);
      clearTimeout(this.idleTimer);
      this.idleTimer = setTimeout(() => this.endIfIdle(), IDLE_MS);
    });
    this.calls.add(call);
    return call;
  }

  /** Resolves once no call could start a run any more. */
  async leave(): Promise<void> {
    await Promise.allSettled(this.calls);
    clearTimeout(this.idleTimer);
  }

  /** Calls may come at once, and only one of them is to start a run or a step. */
  alone<Value>(work: () => Promise<Value>): Promise<Value> {
    return navigator.locks.request('mcp-client', work);
  }

  live(kind: RunKind): HostedRun | undefined {
    return attended(this.record[kind]);
  }

  /** Reads the latest run of this kind, live or not. Undefined if there is none, or the user has deleted it. */
  async read<Value>(kind: RunKind, read: (run: HostedRun) => Value | Promise<Value>): Promise<Value | undefined> {
    const runId = this.record[kind];
    if (!runId) return undefined;
    return withRun(runId, async (run) => read(run)).catch((error) =>
      error instanceof Refusal ? undefined : Promise.reject(error),
    );
  }

  private async readBoth<Value>(read: (run: HostedRun) => Value | Promise<Value>): Promise<Value[]> {
    return [await this.read('driven', read), await this.read('handedOver', read)].filter(
      (value) => value !== undefined,
    );
  }

  activity(): Activity {
    const runs = [this.live('driven'), this.live('handedOver')].filter((run) => run !== undefined);
    const run = runs.find(({ summary }) => summary.status !== 'running') ?? runs.at(-1);
    if (!run) return {};
    const { summary, open } = run.log.state;
    const { runId, question, status, task } = summary;
    if (question) return { runId, needsUser: true, doing: t('mcp_asks', { question: wordQuestion(question, t) }) };
    if (status === 'paused') return { runId, needsUser: true, doing: t('status_paused') };
    const started = open?.ongoing?.started ?? open?.inFlight;
    return { runId, doing: started ? actionLine({ ...started.call, target: started.target }, t) : truncate(task, 200) };
  }

  /** All that the client may have read, in the order that it did. */
  async shown(): Promise<Shown[]> {
    const shownBy = async (run: HostedRun): Promise<{ at: number; pieces: Shown[] }> => ({
      at: run.summary.updatedAt,
      pieces: shownByRun(run.log, (await run.shownText()).pieces),
    });
    const runs = await this.readBoth(shownBy);
    return stillRemembered(runs.sort((a, b) => a.at - b.at).flatMap(({ pieces }) => pieces));
  }

  /** The tab of the client's latest ended run, if it may still use that. */
  async leftTab(): Promise<number | undefined> {
    const runs = await this.readBoth(({ log, summary }) => ({ summary, endedAt: log.get(clientState).endedAt ?? 0 }));
    const [latest] = runs.sort((a, b) => b.endedAt - a.endedAt);
    const since = Math.max(Date.now() - IDLE_MS, this.record.disconnectedAt ?? 0);
    return latest && latest.endedAt > since ? tabLeftBy(latest.summary) : undefined;
  }

  /** Starts a run in this tab, or in a new one. */
  async begin(
    mark: Omit<ClientMark, 'name'>,
    givenTabId: number | undefined,
    start: (tabId: number, client: NonNullable<StartOptions['client']>) => Promise<{ runId: string }>,
  ): Promise<HostedRun | undefined> {
    const [shown, tabId] = await Promise.all([this.shown(), givenTabId ?? openBlankTab(this.name)]);
    const typedOn = await this.readBoth(({ log }) => log.state.secretFields);
    const pages = typedOn
      .flat()
      .map(({ url, documentKey }) => [`${url} ${documentKey}`, { url, documentKey }] as const);
    const secretPages = [...new Map(pages).values()];
    const kind = mark.drives ? 'driven' : 'handedOver';
    const onStarted = (runId: string): Promise<void> => {
      this.record = { ...this.record, [kind]: runId };
      return writeClientRecord(this.record);
    };
    await start(tabId, { mark: { ...mark, name: this.name }, shown, secretPages, onStarted }).catch(async (error) => {
      if (givenTabId === undefined) await browser.tabs.remove(tabId);
      throw error;
    });
    return this.live(kind);
  }

  beginDriving(tabId: number | undefined, task?: string, isTabGiven = false): Promise<HostedRun | undefined> {
    const fields = { task: task || t('mcp_untitled_task'), otherTabIds: [], files: [] };
    return this.begin({ drives: true, isUntitled: !task }, tabId, (tabId, client) =>
      startRun({ ...fields, tabId }, { client: { ...client, isTabGiven } }),
    );
  }

  /** The user lets the client work in one of their tabs. */
  give(tabId: number): Promise<void> {
    return this.attend(() =>
      this.alone(async () => {
        const { url = '' } = await browser.tabs.get(tabId).catch(() => ({ url: '' }));
        if (url && !policyOf(guardingSettings()).sites.checkNavigation(url).ok)
          throw new Refusal(notice('mcp_error_tab_closed_to_runs'));
        const live = this.live('driven');
        if (!live) return void (await this.beginDriving(tabId, undefined, true));
        if (live.summary.tabIds.includes(tabId)) return;
        await withRun(live.summary.runId, async (run) => {
          // Adding a tab lets go of the page, whose writes are being held for the answer.
          if (run.summary.question) throw new Refusal(notice('mcp_error_answer_first'));
          await addExtras(run, { otherTabIds: [tabId] });
          run.log.record({ type: 'model_told', text: `The user has given you the tab with page_id ${tabId}.` });
        });
      }),
    );
  }

  private async restore(): Promise<void> {
    const records = await readClientRecords();
    this.record = records.find(({ session }) => session === this.record.session) ?? this.record;
    if (records[0] !== this.record) await endClientRuns(notice('mcp_ended_left'));
  }

  private endIfIdle(): void {
    if (!this.calls.size && this.live('driven')?.turns.isClientsTurn)
      void endRun(this.record.driven, notice('mcp_ended_idle', { minutes: IDLE_MS / 60_000 }));
    else void this.attend(async () => {});
  }
}
