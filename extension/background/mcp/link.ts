// Keeps the link to the MCP server up while the setting is on. While it is off, nothing here runs.
import type { McpSettings } from '../../../src/agent/settings/mcp';
import type { Send } from '../../../src/mcp/join';
import { CLOSE, type ToExtension } from '../../../src/mcp/link';
import { notice } from '../../../src/notice';
import { delay } from '../../../src/time';
import { type LinkProblem, type McpState, publishMcp } from '../../messaging/mcp-feed';
import { markClientsDisconnected } from '../../storage/mcp-client';
import { currentSettings, onSettingsUpdated } from '../current-settings';
import { keepAlive } from '../keep-alive';
import { Refusal } from '../refusal';
import { onRunChanged } from '../runs/hosted-run';
import { onRunEnded } from '../runs/hosts';
import { Calls } from './calls';
import { Client, endClientRuns } from './client';
import { closeUnusedTabs } from './client-tabs';
import { dial } from './dial';

/** The server cannot wake the extension, so the extension keeps asking. */
const REDIAL_MS = 1000;
const REDIAL_AFTER_PROBLEM_MS = 3000;

let link: { settings: McpSettings; end: AbortController; ended: Promise<void> } | undefined;
let client: Client | undefined;
let tellServer: Send | undefined;
let problem: LinkProblem | undefined;
let published = '';

export function installMcp(started: Promise<unknown>): void {
  void started.then(followSettings);
  onSettingsUpdated(followSettings);
  onRunChanged(({ summary }) => summary.client && publish());
  onRunEnded((summary) => summary.client?.phase === 'ended' && void closeUnusedTabs(summary).catch(() => {}));
}

export function mcpState(): McpState {
  if (client) return { status: 'connected', name: client.name, ...client.activity() };
  return { status: link ? (problem ?? 'waiting') : 'off' };
}

export function shareTab(tabId: number): Promise<void> {
  if (!client) throw new Refusal(notice('mcp_error_not_connected'));
  return client.give(tabId);
}

/** Resolves once a link that is no longer wanted has ended, and its client's runs with it. */
async function followSettings(): Promise<void> {
  const { mcp } = currentSettings();
  const last = link;
  if (mcp.enabled && last?.settings.port === mcp.port && last.settings.token === mcp.token) return;
  last?.end.abort(mcp.enabled ? CLOSE.normal : CLOSE.turnedOff);
  const end = new AbortController();
  link = mcp.enabled ? { settings: mcp, end, ended: stayLinked(mcp, end.signal, last?.ended) } : undefined;
  await last?.ended;
  publish();
}

async function stayLinked(settings: McpSettings, signal: AbortSignal, after?: Promise<void>): Promise<void> {
  const letWorkerSleep = keepAlive();
  await after;
  problem = undefined;
  // A worker that died may have left a client's runs.
  let mayHaveRuns = true;
  while (!signal.aborted) {
    let calls: Calls | undefined;
    const receive = (message: ToExtension, send: Send): void => {
      if (message.type === 'client') {
        client ??= new Client(message.session);
        client.rename(message.name);
        calls ??= new Calls(client, send);
        [tellServer, published, mayHaveRuns] = [send, '', true];
        void client.attend(async () => publish());
      } else if (message.type === 'call') void calls?.answer(message);
      else if (message.type === 'cancel') calls?.cancel(message);
    };
    problem = await dial(settings, receive, signal);
    calls?.dropAll();
    await client?.leave();
    client = tellServer = undefined;
    publish();
    if (mayHaveRuns)
      await endClientRuns(notice(signal.aborted ? 'mcp_ended_disconnected' : 'mcp_ended_left')).catch(console.error);
    mayHaveRuns = false;
    await delay(problem ? REDIAL_AFTER_PROBLEM_MS : REDIAL_MS, signal).catch(() => {});
  }
  await markClientsDisconnected();
  letWorkerSleep();
}

function publish(): void {
  const state = mcpState();
  if (JSON.stringify(state) === published) return;
  published = JSON.stringify(state);
  publishMcp(state);
  tellServer?.({ type: 'busy', isBusy: 'runId' in state });
}
