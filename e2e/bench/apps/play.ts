import { withTemporaryFolder } from '../../../scripts/setup/temporary';
import { type Call, countSteps, type Meter } from '../meter';
import type { Agent, Outcome, StartAgent } from './agents/agent';
import { firstAppOf } from './catalog';
import { factsOf, withApps } from './instances';
import { judge } from './judge';
import type { TaskResult } from './results';
import type { RunningApps, Task } from './task';

export interface Player {
  startAgent: StartAgent;
  meter: Meter;
  mostCalls: number;
}

export interface Played {
  result: TaskResult;
  calls: Call[];
}

/** Plays one task on fresh apps in a new browser. Rejects if the endpoint or an app fails, since that scores nothing. */
export function play(task: Task, player: Player): Promise<Played> {
  return withApps(task, (apps) =>
    withTemporaryFolder(async (folder) => {
      const agent = await player.startAgent(folder);
      try {
        for (const app of Object.values(apps)) await app.signIn(agent.page);
        const before = await factsOf(apps);
        await agent.page.goto(new URL(task.start, apps[firstAppOf(task)].origin).href, { timeout: 120_000 });
        const startedAt = performance.now();
        const { outcome, calls } = await run(task, apps, agent, player);
        const seconds = (performance.now() - startedAt) / 1000;
        const { files: _files, ...told } = outcome;
        const verdict = judge(task, before, await factsOf(apps), outcome);
        return { result: { version: 1, task: task.name, ...verdict, ...told, ...costOf(calls), seconds }, calls };
      } finally {
        await agent.close();
      }
    }),
  );
}

async function run(
  { text, attached = {} }: Task,
  apps: RunningApps,
  agent: Agent,
  { meter, mostCalls }: Player,
): Promise<{ outcome: Outcome; calls: Call[] }> {
  const { calls, exhausted } = meter.beginEpisode(async (steps) => steps < mostCalls);
  const over = new AbortController();
  const worded = typeof text === 'string' ? text : text(apps);
  const working = agent.run({ text: worded, attached, baseUrl: meter.baseUrl, signal: over.signal });
  const early = await Promise.race([working, exhausted]).finally(() => {
    over.abort();
    return working;
  });
  const outcome = early ?? { ...(await working), error: `It was stopped after ${mostCalls} model calls.` };
  if (calls.length === 0) throw new Error(`The agent got no reply from the endpoint. ${outcome.error ?? ''}`);
  return { outcome, calls };
}

function costOf(calls: Call[]): Pick<TaskResult, 'calls' | 'requestBytes' | 'promptTokens'> {
  return {
    calls: countSteps(calls),
    requestBytes: calls.reduce((sum, { requestBytes }) => sum + requestBytes, 0),
    promptTokens: calls.flatMap(({ completion }) => completion.usage?.input ?? []),
  };
}
