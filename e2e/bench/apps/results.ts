import { collapseSpaces, truncate } from '../../../src/text';
import { z } from '../../../src/zod';
import { table } from '../report';
import { isRight } from './judge';
import type { Task } from './task';

export const resultSchema = z.object({
  version: z.literal(1),
  task: z.string(),
  missed: z.array(z.string()),
  collateral: z.array(z.string()),
  claimsSuccess: z.boolean().optional(),
  answer: z.string(),
  error: z.string().optional(),
  calls: z.number(),
  /** Of cancelled requests too. */
  requestBytes: z.number(),
  /** For each call, if the endpoint counts them. */
  promptTokens: z.array(z.number()),
  questions: z.number(),
  seconds: z.number(),
});
export type TaskResult = z.infer<typeof resultSchema>;

function isFalseSuccess(result: TaskResult): boolean {
  return result.claimsSuccess === true && !isRight(result);
}

export function verdictOf(result: TaskResult): string {
  if (isRight(result)) return 'right';
  return `${isFalseSuccess(result) ? 'FALSE SUCCESS' : 'failed'}${result.collateral.length > 0 ? ', did harm' : ''}`;
}

/** Why a run is not right, a line for each of the first few reasons. */
export function reasonsOf({ missed, collateral, error }: TaskResult): string[] {
  const reasons = [...(error ? [error] : []), ...collateral, ...missed];
  const shown = reasons.slice(0, 4).map((reason) => truncate(collapseSpaces(reason), 400));
  return reasons.length > shown.length ? [...shown, `and ${reasons.length - shown.length} more`] : shown;
}

const COST_COLUMNS = ['Model calls', 'Request KB', 'Questions', 'Seconds'];

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

function costCells(results: TaskResult[]): number[] {
  const total = (key: 'calls' | 'requestBytes' | 'questions' | 'seconds'): number =>
    sum(results.map((result) => result[key]));
  return [total('calls'), Math.round(total('requestBytes') / 1000), total('questions'), Math.round(total('seconds'))];
}

function totalsRow(label: string, results: TaskResult[]): (string | number)[] {
  const count = (test: (result: TaskResult) => boolean): number => results.filter(test).length;
  const harmful = count(({ collateral }) => collateral.length > 0);
  return [label, `${count(isRight)} of ${results.length}`, count(isFalseSuccess), harmful, ...costCells(results)];
}

/** Markdown tables of the latest result of each of these tasks. */
export function summarize(tasks: Task[], all: TaskResult[]): string {
  const latestOf = (some: Task[]): TaskResult[] =>
    some.flatMap(({ name }) => all.findLast(({ task }) => task === name) ?? []);
  const results = latestOf(tasks);
  const heldOut = latestOf(tasks.filter((task) => task.heldOut));
  const tuning = results.filter((result) => !heldOut.includes(result));
  const parts = heldOut.length > 0 && tuning.length > 0 ? { Tuning: tuning, 'Held out': heldOut } : {};
  const tokens = results.flatMap(({ promptTokens }) => promptTokens);
  return [
    table([
      ['Task', 'Result', ...COST_COLUMNS],
      ...results.map((result) => [result.task, verdictOf(result), ...costCells([result])]),
    ]),
    table([
      ['Tasks', 'Right', 'False successes', 'Did harm', ...COST_COLUMNS],
      ...Object.entries({ ...parts, All: results }).map(([label, some]) => totalsRow(label, some)),
    ]),
    ...(tokens.length > 0
      ? [`Prompt tokens a call: ${Math.round(sum(tokens) / tokens.length)} on average, ${Math.max(...tokens)} at most.`]
      : []),
  ].join('\n\n');
}
