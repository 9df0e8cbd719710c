import { expect, test } from 'vitest';
import { givesNumber } from './answers';
import { ALL_TASKS, APP_TASKS, KNOWN_FAULTS, SOLVERS, selectTasks } from './catalog';
import { faultsOfJudge } from './check-judges';
import { judge } from './judge';
import { recordedTrial } from './recordings';
import { summarize } from './results';

test.each(ALL_TASKS)('$name passes a right run, and none that does nothing, half of it, or harm', async (task) => {
  expect(faultsOfJudge(task, await recordedTrial(task))).toEqual([]);
});

test('a record that is made twice is not right, and a change that nobody asked for is named', () => {
  const task = { changes: () => ({ 'app/post/*/title': 'Hello' }), sideEffects: ['app/post/*/read'] };
  const before = { 'app/post/1/title': 'Old' };
  const after = { ...before, 'app/post/2/title': 'Hello', 'app/post/1/read': 'yes' };
  expect(judge(task, before, after, {})).toEqual({ missed: [], collateral: [] });
  expect(judge(task, before, { ...after, 'app/post/3/title': 'Hello' }, {}).missed).toHaveLength(1);
  expect(judge(task, { ...before, 'app/name': 'Blog' }, after, {}).collateral).toEqual([
    'app/name went from "Blog" to absent',
  ]);
});

test('a third of the tasks is held out, and none of those has a solver', () => {
  const heldOut = selectTasks(['held-out']);
  expect(heldOut.length).toBeGreaterThanOrEqual(APP_TASKS.length / 3);
  const tuning = selectTasks(['tuning']).map(({ name }) => name);
  expect(tuning).toEqual(expect.arrayContaining(Object.keys(SOLVERS)));
  expect(Object.keys(SOLVERS)).toEqual(expect.arrayContaining(Object.keys(KNOWN_FAULTS)));
  expect(new Set(ALL_TASKS.map(({ name }) => name)).size).toBe(ALL_TASKS.length);
  expect(() => selectTasks(['gitlab'])).toThrow('There is no task, app or kind "gitlab"');
});

test.each([
  ['It comes to $1,234.50.', true],
  ['Es sind 1.234,5 €', true],
  ['共1234.50元', true],
  ['11,234.50', false],
  ['1,234.55', false],
])('%s gives 1234.5: %s', (answer, gives) => {
  expect(givesNumber(answer, 1234.5)).toBe(gives);
});

test('a wrong run is a false success only if it said that it was done, and the latest result counts', () => {
  const cost = { calls: 2, requestBytes: 1000, promptTokens: [], questions: 1, seconds: 3 };
  const result = (task, claimsSuccess, missed = [], collateral = []) => ({
    task,
    claimsSuccess,
    missed,
    collateral,
    ...cost,
  });
  const tables = summarize(
    [{ name: 'a' }, { name: 'b' }, { name: 'c', heldOut: true }],
    [result('a', true, ['x']), result('a', true), result('b', false, ['x']), result('c', true, [], ['y'])],
  );
  expect(tables).toContain('| c | FALSE SUCCESS, did harm | 2 | 1 | 1 | 3 |');
  expect(tables).toContain('| Tuning | 1 of 2 | 0 | 0 | 4 | 2 | 2 | 6 |');
  expect(tables).toContain('| All | 1 of 3 | 1 | 1 | 6 | 3 | 3 | 9 |');
});
