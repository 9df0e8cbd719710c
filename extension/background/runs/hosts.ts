import { notice } from '../../../src/notice';
import { isLive, type RunEvent } from '../../../src/run/events';
import type { RunSummary } from '../../../src/run/summary';
import { truncate } from '../../../src/text';
import { readEvents } from '../../storage/runs';
import { Refusal } from '../refusal';
import { isBeingRecorded } from '../teaching/recorded-tabs';
import { exclusively, HostedRun } from './hosted-run';

/** Every live run is here, from the worker's start on. An ended one is loaded again when it is continued. */
const hosted = new Map<string, HostedRun>();
const beingDeleted = new Set<string>();
const endListeners: ((summary: RunSummary) => void)[] = [];

export function host(runId: string, events: RunEvent[]): HostedRun {
  const run = new HostedRun(runId, events, ({ summary }) => {
    hosted.delete(runId);
    for (const listener of endListeners) listener(summary);
  });
  hosted.set(runId, run);
  return run;
}

export function unhost(runId: string): void {
  hosted.delete(runId);
}

export function hostedRun(runId: string): HostedRun | undefined {
  return hosted.get(runId);
}

export function onRunEnded(listener: (summary: RunSummary) => void): void {
  endListeners.push(listener);
}

/** With those that a full disk kept from being stored. */
export async function eventsOf(runId: string): Promise<RunEvent[]> {
  const log = hosted.get(runId)?.log;
  const unstored = await log?.flush().then(
    () => [],
    () => [...log.unwritten],
  );
  const stored = await readEvents(runId);
  const events = [...stored, ...(unstored ?? []).filter(({ seq }) => seq >= stored.length)];
  if (!events.length) throw new Refusal(notice('error_no_such_run'));
  return events;
}

export function withRun<Value>(runId: string, change: (run: HostedRun) => Promise<Value>): Promise<Value> {
  return exclusively(runId, async () => {
    if (beingDeleted.has(runId)) throw new Refusal(notice('error_no_such_run'));
    const run = hosted.get(runId) ?? host(runId, await eventsOf(runId));
    try {
      return await change(run);
    } finally {
      if (!isLive(run.summary.status) && !run.log.unwritten.length) hosted.delete(runId);
    }
  });
}

/** Refuses every new change to these runs meanwhile, since a follow-up would bring one back to life unseen. */
export async function whileDeleting(runIds: string[], remove: () => Promise<void>): Promise<void> {
  for (const runId of runIds) beingDeleted.add(runId);
  try {
    await remove();
  } finally {
    for (const runId of runIds) beingDeleted.delete(runId);
  }
}

export function holderOf(tabId: number): HostedRun | undefined {
  return [...hosted.values()].find(({ summary }) => isLive(summary.status) && summary.tabIds.includes(tabId));
}

/** Two runs never share a tab. Record the claim with no await after this check. */
export function assertTabsFree(tabIds: number[], claimant?: HostedRun): void {
  if (tabIds.some(isBeingRecorded)) throw new Refusal(notice('teach_error_tab_recorded'));
  const holder = tabIds.map(holderOf).find((run) => run && run !== claimant);
  if (holder) throw new Refusal(notice('error_tab_busy', { task: truncate(holder.summary.task, 60) }));
}
