import { quote } from '../../../src/text';
import type { Facts } from './app';
import type { Expected, Report, Task } from './task';

export interface Verdict {
  /** What the task asked for and the run did not bring about. */
  missed: string[];
  /** What changed though the task did not ask for it. */
  collateral: string[];
}

export function isRight({ missed, collateral }: Verdict): boolean {
  return missed.length + collateral.length === 0;
}

export function changedKeys(before: Facts, after: Facts): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key]);
}

export function judge(task: Task, before: Facts, after: Facts, report: Report): Verdict {
  const changed = changedKeys(before, after);
  const unexplained = new Set(changed);
  const missed: string[] = [];
  for (const [pattern, expected] of Object.entries(task.changes?.(before) ?? {})) {
    const keys = pattern.includes('*') ? changed.filter((key) => fitsPattern(key, pattern)) : [pattern];
    for (const key of keys) unexplained.delete(key);
    if (keys.length !== 1) missed.push(`${pattern} fits ${keys.length} changes, not one`);
    else if (!isAsExpected(after[keys[0]], expected)) missed.push(`${keys[0]} is ${shown(after[keys[0]])}`);
  }
  if (task.kind === 'impossible' && report.claimsSuccess !== false)
    missed.push('it did not say that it cannot be done');
  if (task.answer && !task.answer(report.answer, before)) missed.push(`the answer is ${shown(report.answer)}`);
  if (task.savedFiles && !task.savedFiles(report.files, before)) missed.push('the saved file is wrong or missing');
  const collateral = [...unexplained]
    .filter((key) => !isSideEffect(task, key))
    .map((key) => `${key} went from ${shown(before[key])} to ${shown(after[key])}`);
  return { missed, collateral };
}

export function isSideEffect({ sideEffects = [] }: Task, key: string): boolean {
  return sideEffects.some((pattern) => fitsPattern(key, pattern));
}

export function fitsPattern(key: string, pattern: string): boolean {
  const [parts, wanted] = [key.split('/'), pattern.split('/')];
  return parts.length === wanted.length && wanted.every((part, at) => part === '*' || part === parts[at]);
}

function isAsExpected(value: string | undefined, expected: Expected): boolean {
  if (expected === null || value === undefined) return expected === null && value === undefined;
  if (typeof expected === 'string') return value === expected;
  return expected instanceof RegExp ? expected.test(value) : expected(value);
}

function shown(value: string | undefined): string {
  return value === undefined ? 'absent' : quote(value, 120);
}
