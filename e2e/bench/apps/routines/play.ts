import type { App as Browser } from '../../../harness/app';
import type { Call } from '../../meter';
import { doOnce } from './do-once';
import { fillInputs } from './inputs';
import type { Replay, RoutineResult } from './results';
import { isTaught, type Routine, type Values } from './routine';
import { actionsOf, attend, describeAction, endingOf, type Stage } from './stage';
import { judgeRun } from './verdict';
import { NO_ENDPOINT, type Saved, type Writer } from './writer';

export interface Played {
  result: RoutineResult;
  /** The requests for a program, and their replies. */
  calls: Call[];
  exported: string;
}

/** Sends a message that saves, with no time limit, since a model may take minutes to write a program. */
async function save({ controlPage }: Browser, message: object): Promise<Saved> {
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
  if (isTaught(routine)) {
    await browser.control('teach.discard');
    await browser.control('teach.start', { tabId: await browser.tabIdOf(page) });
  }
  const { runId, ending, actions } = await doOnce(routine, recorded, before, page, stage).finally(
    () => isTaught(routine) && browser.control('teach.stop'),
  );
  const taught = isTaught(routine) ? await browser.control('teach.get') : undefined;
  const { faults } = judgeRun(routine, recorded, before, await app.facts(), ending);
  if (faults.length > 0) throw new Error(['Its recording is wrong.', ...faults, ...actions].join('\n  '));

  const task = routine.task(recorded);
  const { saved, calls } = await writer.during(id, app.origin, async (settings) => {
    await browser.configure(settings);
    return save(browser, runId ? { type: 'routine.save', runId, name: id } : { type: 'teach.save', task, name: id });
  });
  const { routineId, variables, outputs, written } = saved;
  const exported = await browser.control('routine.export', { routineId });
  const replays: Replay[] = [];
  for (const values of routine.replays) replays.push(await replay(routine, values, saved, stage));
  await browser.control('routine.delete', { routineId });
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  const kept = taught
    ? [...taught.steps.map(describeAction), ...taught.gaps.map(({ text }) => `No step: ${text}`)]
    : actions;
  const result = { id, task, actions: kept, requests: calls.length, variables, outputs, written, replays, seconds };
  return { result, calls, exported };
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
