import { changedKeys } from '../judge';
import { patched } from '../recordings';
import { doOnce } from './do-once';
import type { Routine } from './routine';
import type { Stage } from './stage';
import { type Ending, judgeRun } from './verdict';

const IDLE: Ending = { isDone: true, said: 'Done.', outputs: {} };

/** Does the task with each set of values and no routine, and resolves with the ways in which its judge is wrong. */
export async function faultsOfJudge(routine: Routine, stage: Stage): Promise<string[]> {
  const found: string[] = [];
  let idlePasses = 0;
  for (const [at, values] of [routine.recorded, ...routine.replays].entries()) {
    const page = await stage.open(routine);
    const before = await stage.app.facts();
    const { ending, actions } = await doOnce(routine, values, before, page, stage);
    const after = await stage.app.facts();
    const faultsWith = (facts = after, told = ending): string[] =>
      judgeRun(routine, values, before, facts, told).faults;
    const faults = faultsWith().map((fault) => `fails a right run: ${fault}`);
    if (faults.length > 0) faults.push(...actions);
    if (faultsWith(before, IDLE).length === 0) idlePasses++;
    const untouched = Object.keys(before).findLast((key) => before[key] === after[key]) as string;
    if (faultsWith(patched(after, { [untouched]: null })).length === 0) faults.push('passes a run that does harm');
    for (const key of changedKeys(before, after)) {
      const isAsked = judgeRun(
        routine,
        values,
        before,
        patched(before, { [key]: after[key] ?? null }),
        ending,
      ).leftChanged;
      if (isAsked && faultsWith(patched(after, { [key]: before[key] ?? null })).length === 0)
        faults.push(`passes a run that leaves out ${key}`);
    }
    found.push(...faults.map((fault) => `set ${at}: ${fault}`));
  }
  // Doing nothing is right only on one side of a condition, and the replays have to meet both sides.
  if (!(routine.kind === 'condition' ? [1, 2] : [0]).includes(idlePasses))
    found.push(`passes a run that does nothing with ${idlePasses} sets of values`);
  return found;
}
