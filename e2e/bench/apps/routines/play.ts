import { z } from '../../../../src/zod';
import type { App as Browser } from '../../../harness/app';
import type { Call } from '../../meter';
import { doOnce } from './do-once';
import { fillInputs } from './inputs';
import type { Replay, RoutineResult } from './results';
import { isTaught, type Routine, type Values } from './routine';
import { actionsOf, attend, endingOf, type Stage } from './stage';
import { judgeRun } from './verdict';
import { NO_ENDPOINT, type Writer } from './writer';

const savedSchema = z.object({
  routineId: z.string(),
  variables: z.array(z.object({ name: z.string(), example: z.string() })),
  outputs: z.array(z.string()).default([]),
  written: z.enum(['model', 'literal']).default('literal'),
});
type Saved = z.infer<typeof savedSchema>;

export interface Played {
  result: RoutineResult;
  /** The requests for a program, and their replies. */
  calls: Call[];
  exported: string;
}

/** A control message with no time limit, since a model may take minutes to write a program. */
async function request({ controlPage }: Browser, message: object): Promise<unknown> {
  const session = await controlPage.createCDPSession();
  const expression = `chrome.runtime.sendMessage(${JSON.stringify(message)})`;
  const { result, exceptionDetails } = await session
    .send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true }, { timeout: 0 })
    .finally(() => session.detach());
  if (!result.value?.ok) throw new Error(result.value?.error ?? exceptionDetails?.exception?.description ?? 'No reply');
  return result.value.value;
}

/** Records and saves the routine, and replays it with each other set of values. Rejects if the recording is wrong. */
export async function play(routine: Routine, stage: Stage, writer: Writer): Promise<Played> {
  const { app, browser } = stage;
  const { id, recorded } = routine;
  const startedAt = performance.now();
  const page = await stage.open(routine);
  const before = await app.facts();
  if (isTaught(routine)) await request(browser, { type: 'teach.start', tabId: await browser.tabIdOf(page) });
  const { runId, ending, actions } = await doOnce(routine, recorded, before, page, stage).finally(
    () => isTaught(routine) && request(browser, { type: 'teach.stop' }),
  );
  const { faults } = judgeRun(routine, recorded, before, await app.facts(), ending);
  if (faults.length > 0) throw new Error(['Its recording is wrong.', ...faults, ...actions].join('\n  '));

  const task = routine.task(recorded);
  const written = await writer.during(id, app.origin, async (settings) => {
    await browser.configure(settings);
    return request(browser, runId ? { type: 'routine.save', runId, name: id } : { type: 'teach.save', task, name: id });
  });
  const saved = savedSchema.parse(written.saved);
  const { routineId, ...described } = saved;
  const exported = await browser.control('routine.export', { routineId });
  const replays: Replay[] = [];
  for (const values of routine.replays) replays.push(await replay(routine, values, saved, stage));
  await browser.control('routine.delete', { routineId });
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  const result = { id, task, actions, requests: written.calls.length, ...described, replays, seconds };
  return { result, calls: written.calls, exported };
}

async function replay(routine: Routine, values: Values, saved: Saved, stage: Stage): Promise<Replay> {
  const { app, browser } = stage;
  const page = await stage.open(routine);
  await browser.configure(NO_ENDPOINT);
  const before = await app.facts();
  const { variables, unplaced } = fillInputs(saved.variables, routine.recorded, values);
  const tabId = await browser.tabIdOf(page);
  const started = await browser.send({ type: 'routine.run', routineId: saved.routineId, tabId, variables });
  const report = started.ok ? await attend(browser, started.value.runId) : undefined;
  const ending = report ? endingOf(report) : { isDone: false, said: `It did not start: ${started.error}`, outputs: {} };
  const { faults, leftChanged } = judgeRun(routine, values, before, await app.facts(), ending);
  const outcome =
    faults.length > 0 ? (ending.isDone ? 'wrong' : 'stopped') : unplaced.length > 0 ? 'no input' : 'right';
  return {
    outcome,
    task: routine.task(values),
    variables,
    ...ending,
    faults: [...unplaced.map((key) => `no input takes "${values[key]}"`), ...faults],
    leftChanged,
    actions: report ? actionsOf(report) : [],
  };
}
