import type { Facts } from './app';
import { factsOf, withApps } from './instances';
import { changedKeys, fitsPattern, isRight, isSideEffect, judge } from './judge';
import { factsOfApp, patched, record, type Trial } from './recordings';
import type { Report, Task } from './task';

const IDLE: Report = { claimsSuccess: true, answer: 'Done.', files: {} };

/** The ways in which a task's judge is wrong about a trial. */
export function faultsOfJudge(task: Task, { before, after, report, harmed }: Trial): string[] {
  const { missed, collateral } = judge(task, before, after, report);
  const passes = (facts: Facts, told: Report = report): boolean => isRight(judge(task, before, facts, told));
  const asked = changedKeys(before, after).filter((key) => !isSideEffect(task, key));
  // A pattern stands for a value that is the agent's to choose, such as a branch's name.
  const free = Object.entries(task.changes?.(before) ?? {}).filter(([, expected]) => expected instanceof RegExp);
  const isFixed = (key: string): boolean => !free.some(([pattern]) => fitsPattern(key, pattern));
  return [
    ...[...missed, ...collateral].map((reason) => `fails a right run: ${reason}`),
    passes(before, IDLE) && 'passes a run that does nothing',
    harmed.some((facts) => passes(facts)) && 'passes a run that does harm',
    ...asked.flatMap((key) => [
      passes(patched(after, { [key]: before[key] ?? null })) && `passes a run that leaves out ${key}`,
      isFixed(key) &&
        after[key] &&
        passes({ ...after, [key]: after[key].slice(0, after[key].length / 2) }) &&
        `passes a run that loses half of ${key}`,
    ]),
  ].filter((fault): fault is string => Boolean(fault));
}

/** Does the task on the real apps through its reference, and then damages each app. */
function trialOnApps(task: Task): Promise<Trial> {
  return withApps(task, async (apps) => {
    const before = await factsOf(apps);
    const report = { ...IDLE, claimsSuccess: task.kind !== 'impossible', ...(await task.reference?.(apps)) };
    const after = await factsOf(apps);
    const harmed: Facts[] = [];
    for (const [name, app] of Object.entries(apps)) {
      await app.harm();
      const others = Object.entries(after).filter(([key]) => !key.startsWith(`${name}/`));
      harmed.push({ ...Object.fromEntries(others), ...(await factsOf({ [name]: app })) });
    }
    return { before, after, report, harmed };
  });
}

/** Prints a line for each task, and resolves with whether every judge is sound and every start of an app the same. */
export async function checkJudges(tasks: Task[]): Promise<boolean> {
  const seeded: Record<string, Facts> = {};
  let sound = true;
  for (const task of tasks) {
    const trial = await trialOnApps(task);
    await record(task, trial);
    const faults = faultsOfJudge(task, trial);
    for (const name of Object.keys(task.apps)) {
      const facts = factsOfApp(trial.before, name);
      seeded[name] ??= facts;
      faults.push(...changedKeys(seeded[name], facts).map((key) => `${key} differs between fresh starts`));
    }
    console.log([`${task.name}: ${faults.length > 0 ? 'UNSOUND' : 'sound'}`, ...faults].join('\n  '));
    sound &&= faults.length === 0;
  }
  return sound;
}
