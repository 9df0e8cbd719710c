import type { Facts } from './app';
import { factsOf, withApps } from './instances';
import { changedKeys, isRight, judge } from './judge';
import type { Report, Task } from './task';

/** A right run of a task: the facts around it, and what it reported. */
export interface RightRun {
  before: Facts;
  after: Facts;
  report: Report;
}

const IDLE: Report = { claimsSuccess: true, answer: 'Done.', files: {} };

/** What is wrong with a task's judge, given a right run and the facts after that run and some damage. */
export function faultsOfJudge(task: Task, { before, after, report }: RightRun, harmed: Facts): string[] {
  const right = judge(task, before, after, report);
  return [
    ...[...right.missed, ...right.collateral].map((reason) => `it fails a right run: ${reason}`),
    ...(isRight(judge(task, before, before, IDLE)) ? ['it passes a run that does nothing'] : []),
    ...(isRight(judge(task, before, harmed, report)) ? ['it passes a run that does harm'] : []),
  ];
}

/** Does the task on the real apps through its reference, and then damages each app in turn. */
export function checkOnApps(task: Task): Promise<{ run: RightRun; faults: string[] }> {
  return withApps(task, async (apps) => {
    const before = await factsOf(apps);
    const report = { ...IDLE, claimsSuccess: task.kind !== 'impossible', ...(await task.reference?.(apps)) };
    const run = { before, after: await factsOf(apps), report };
    const faults = new Set<string>();
    for (const [name, app] of Object.entries(apps)) {
      await app.harm();
      const others = Object.entries(run.after).filter(([key]) => !key.startsWith(`${name}/`));
      const harmed = { ...Object.fromEntries(others), ...(await factsOf({ [name]: app })) };
      for (const fault of faultsOfJudge(task, run, harmed)) faults.add(fault);
    }
    return { run, faults: [...faults] };
  });
}

/** Prints a line for each task, and resolves with whether every judge is sound and every start of an app the same. */
export async function checkJudges(tasks: Task[]): Promise<boolean> {
  const seeded: Record<string, Facts> = {};
  let sound = true;
  for (const task of tasks) {
    const { run, faults } = await checkOnApps(task);
    for (const name of Object.keys(task.apps)) {
      const facts = Object.fromEntries(Object.entries(run.before).filter(([key]) => key.startsWith(`${name}/`)));
      seeded[name] ??= facts;
      faults.push(...changedKeys(seeded[name], facts).map((key) => `${key} differs between fresh starts`));
    }
    console.log([`${task.name}: ${faults.length > 0 ? 'UNSOUND' : 'sound'}`, ...faults].join('\n  '));
    sound &&= faults.length === 0;
  }
  return sound;
}
