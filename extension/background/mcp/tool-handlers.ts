import type { ActionCall } from '../../../src/actions/action';
import { hasMissedNews, needsNoPage, readClientActions, startsWithLoad } from '../../../src/mcp/client-actions';
import { type ToolResult, textResult } from '../../../src/mcp/link';
import { refuseCall, replyAbout } from '../../../src/mcp/reply';
import { describeRoutines, missingInputs, routineNamed } from '../../../src/mcp/routine-list';
import { clientState } from '../../../src/mcp/state';
import type { ToolArguments, ToolName } from '../../../src/mcp/tools';
import { type Notice, notice } from '../../../src/notice';
import { policyOf } from '../../../src/policy/policy';
import { isLive } from '../../../src/run/events';
import { t } from '../../messaging/i18n';
import { listRoutines } from '../../storage/routines';
import { guardingSettings } from '../current-settings';
import { hasModel } from '../endpoint';
import { withoutSecrets } from '../routines/library';
import { runRoutine } from '../routines/start';
import { type HostedRun, whenRun } from '../runs/hosted-run';
import { startRun } from '../runs/manager';
import { type Client, endRun, type RunKind } from './client';

/** Why a call's signal aborts: its client no longer wants it, has stopped waiting, or soon would. */
export type CallEnd = 'cancelled' | 'timed_out' | 'answer_now';

export interface Call {
  client: Client;
  signal: AbortSignal;
}

const NO_TAB =
  'You have no tab. Call act with open_tab, or ask the user to press "Share this tab" in the Tabhand side panel.';
const MISSED_NEWS = 'there is news that you had not seen. Read it below, and then decide again.';
const UNSEEN_PAGE = 'you had not seen this page as it is now. Its indexes are below.';
const BUSY = 'your earlier call is not finished.';
const NO_MODEL =
  'Tabhand has no model set up. Do the task yourself with act, or ask the user to choose an endpoint under Settings in the Tabhand side panel.';

export const toolHandlers: { [Name in ToolName]: (args: ToolArguments<Name>, call: Call) => Promise<ToolResult> } = {
  act,
  look,
  list_routines: async () => textResult(describeRoutines(withoutSecrets(await listRoutines()))),

  async run_task({ task, url }, call) {
    if (!hasModel()) return refuseCall(NO_MODEL);
    const allowed = url ? policyOf(guardingSettings()).sites.checkNavigation(url) : undefined;
    if (allowed && !allowed.ok) return refuseCall(allowed.error.message);
    const { client } = call;
    return handOver(call, async () => {
      // With no address, the task is about the page that the client is on.
      const driven = url ? undefined : client.live('driven');
      if (driven && !driven.turns.isClientsTurn) return reply('driven', call, BUSY);
      if (driven) await endKnowingly('driven', notice('mcp_ended_handed_over'), client);
      return client.begin({ startUrl: allowed?.value }, url ? undefined : await client.leftTab(), (tabId, client) =>
        startRun({ task, tabId, otherTabIds: [], files: [] }, { client }),
      );
    });
  },

  async run_routine({ name, variables }, call) {
    const routine = routineNamed(await listRoutines(), name);
    if (!routine.ok) return refuseCall(routine.error);
    const missing = missingInputs(routine.value, variables);
    if (missing.length) return refuseCall(`variables has no value for ${JSON.stringify(missing)}.`);
    return handOver(call, () =>
      call.client.begin({}, undefined, (tabId, client) =>
        runRoutine(routine.value.routineId, { tabId, variables, client }),
      ),
    );
  },
};

async function act({ action, task }: ToolArguments<'act'>, call: Call): Promise<ToolResult> {
  const actions = readClientActions(action, guardingSettings().vision !== 'off');
  if (!actions.ok) return refuseCall(actions.error);
  const begun = await call.client.alone(() => beginStep(actions.value, task, call));
  if ('content' in begun) return begun;
  await whenRun(begun, isAtRest, call.signal);
  const end: CallEnd | undefined = call.signal.reason;
  if (end === 'timed_out') begun.turns.isAbandoned = true;
  if (end === 'cancelled') await call.client.read('driven', async (run) => run === begun && run.cancelStep());
  return reply('driven', call);
}

/** Gives the run that has taken the actions, or else the reply that says why not. */
async function beginStep(actions: ActionCall[], task: string | undefined, call: Call): Promise<HostedRun | ToolResult> {
  const { client, signal } = call;
  let run = client.live('driven');
  if (run?.log.state.open) return reply('driven', call, BUSY);
  if (run) await whenRun(run, canReply, signal);
  const news = await missedNews(call);
  if (news) return news;
  if (!run) {
    const tabId = startsWithLoad(actions) ? undefined : await client.leftTab();
    if (tabId === undefined && !startsWithLoad(actions)) return refuseCall(NO_TAB);
    run = await client.beginDriving(tabId, task);
  }
  if (run) await whenRun(run, canReply, signal);
  if (!run?.turns.isClientsTurn || signal.aborted) return reply('driven', call, 'see the status below.');
  if (hasMissedNews(run.log)) return reply('driven', call, MISSED_NEWS);
  if (task && run.summary.client?.isUntitled) run.log.record({ type: 'client_titled', task });
  if (!run.log.get(clientState).sawPage && !needsNoPage(actions, run.summary.url))
    return reply('driven', call, UNSEEN_PAGE);
  run.turns.take(actions);
  return run;
}

/** The reply that comes in place of any new work, so that Stop stops the client too, and nothing is done twice. */
async function missedNews(call: Call): Promise<ToolResult | undefined> {
  for (const kind of ['handedOver', 'driven'] as const)
    if (await call.client.read(kind, ({ log }) => hasMissedNews(log))) return reply(kind, call, MISSED_NEWS);
  return undefined;
}

/** Ends a run at the client's own wish, which is no news to it. */
async function endKnowingly(kind: RunKind, reason: Notice, client: Client): Promise<void> {
  const live = client.live(kind);
  await endRun(live?.summary.runId, reason);
  if (live) await client.read(kind, ({ log }) => log.record({ type: 'client_told', page: false }) && log.flush());
}

async function look(_args: object, call: Call): Promise<ToolResult> {
  const { client } = call;
  const isEndUntold = (kind: RunKind): Promise<boolean | undefined> =>
    client.read(kind, ({ log }) => log.get(clientState).isEndUntold);
  const kind = client.live('handedOver') || (await isEndUntold('handedOver')) ? 'handedOver' : 'driven';
  const run = await client.alone(async () => {
    const live = client.live(kind);
    if (live || (await isEndUntold(kind))) return live;
    const tabId = await client.leftTab();
    return tabId === undefined ? 'none' : client.beginDriving(tabId);
  });
  if (run === 'none') return textResult(NO_TAB);
  run?.turns.take([]);
  if (run) await whenRun(run, canReply, call.signal);
  return reply(kind, call);
}

async function handOver(call: Call, begin: () => Promise<HostedRun | ToolResult | undefined>): Promise<ToolResult> {
  const { client, signal } = call;
  const run = await client.alone(async () =>
    client.live('handedOver') ? reply('handedOver', call, BUSY) : ((await missedNews(call)) ?? begin()),
  );
  if (run && 'content' in run) return run;
  if (run) await whenRun(run, isAtRest, signal);
  if (signal.reason === ('cancelled' satisfies CallEnd))
    await endKnowingly('handedOver', notice('mcp_ended_cancelled'), client);
  return reply('handedOver', call);
}

/** A question is no rest: the call waits for its answer, and then goes on. */
function isAtRest({ summary: { status }, turns }: HostedRun): boolean {
  return turns.isClientsTurn || status === 'paused' || !isLive(status);
}

function canReply(run: HostedRun): boolean {
  return isAtRest(run) || run.summary.question !== undefined;
}

async function reply(kind: RunKind, { client, signal }: Call, why?: string): Promise<ToolResult> {
  // Nobody will read this one, so nothing counts as told.
  if (signal.aborted && signal.reason !== ('answer_now' satisfies CallEnd)) return textResult('');
  const result = await client.read(kind, ({ log, turns }) =>
    replyAbout(log, turns, { settings: guardingSettings(), t, refusal: why }),
  );
  // What the client learns from a task, it may use in the run that it drives.
  const driven = kind === 'handedOver' ? client.live('driven') : undefined;
  if (driven) await (await driven.shownText()).add({ pieces: await client.shown() });
  return result ?? textResult('The user has deleted this job. Do not go on unless they ask you to.', true);
}
