import { quote } from '../../../../src/text';
import { fold } from '../../../../src/text/fold';
import { literal } from '../../reading';
import { givesNumber } from '../answers';
import type { Facts } from '../app';
import { changedKeys, isSideEffect, judge } from '../judge';
import type { Task } from '../task';
import type { Routine, Values } from './routine';

/** How a run ended, as its user was told. */
export interface Ending {
  isDone: boolean;
  /** Its answer, or why it is not done. */
  said: string;
  outputs: Values;
}

export interface Judged {
  /** Why the run is not right. Empty if it is. */
  faults: string[];
  leftChanged: boolean;
}

function holds(text: string, wanted: string): boolean {
  if (/^\d+(\.\d+)?$/.test(wanted)) return givesNumber(text, Number(wanted));
  return new RegExp(`(?<![a-z\\d])${literal(fold(wanted))}(?![a-z\\d])`).test(fold(text));
}

export function judgeRun(routine: Routine, values: Values, before: Facts, after: Facts, ending: Ending): Judged {
  const { isDone, said, outputs } = ending;
  const refusal = routine.refusal?.(values, before);
  const task: Task = {
    name: routine.id,
    kind: 'form',
    apps: {},
    start: routine.start,
    text: routine.task(values),
    changes: () => (refusal ? {} : (routine.changes?.(values, before) ?? {})),
    sideEffects: routine.sideEffects,
  };
  const { missed, collateral } = judge(task, before, after, { answer: said, files: {} });
  const answer = Object.values(outputs).join('\n') || said;
  const unfound = routine.finds?.(values, before).filter((wanted) => !holds(answer, wanted)) ?? [];
  const faults = [
    refusal && isDone && 'the app refused, and the run is reported done',
    refusal && !fold(said).includes(fold(refusal)) && `the reason lacks the app's words, ${quote(refusal, 120)}`,
    !refusal && !isDone && 'it is not reported done',
    ...collateral,
    ...missed,
    ...unfound.map((wanted) => `the answer lacks ${quote(wanted, 120)}`),
  ];
  return {
    faults: faults.filter((fault): fault is string => Boolean(fault)),
    leftChanged: changedKeys(before, after).some((key) => !isSideEffect(task, key)),
  };
}
