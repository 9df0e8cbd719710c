import { expect, test } from 'vitest';
import type { Facts } from '../app';
import type { Routine } from './routine';
import { type Ending, judgeRun } from './verdict';

const before = { 'user/ada/limit': '500', 'user/gus/limit': '100' };
const raised = { ...before, 'user/ada/limit': '550' };
const base: Routine = {
  id: 'example',
  kind: 'sum',
  language: 'en',
  start: '/',
  task: () => '',
  recorded: {},
  replays: [{}, {}, {}],
  shown: () => [],
};

function passes(routine: Partial<Routine>, after: Facts, ending: Partial<Ending> = {}): boolean {
  const told = { isDone: true, said: '', outputs: {}, ...ending };
  return judgeRun({ ...base, ...routine }, {}, before, after, told).faults.length === 0;
}

test('a change has to be made, alone, and reported done', () => {
  const sum = { changes: () => ({ 'user/ada/limit': '550' }) };
  expect(passes(sum, raised)).toBe(true);
  expect(passes(sum, before)).toBe(false);
  expect(passes(sum, { ...raised, 'user/gus/limit': '550' })).toBe(false);
  expect(passes(sum, raised, { isDone: false })).toBe(false);
});

test("a refusal has to be reported in the app's words, with nothing changed", () => {
  const refused = { refusal: () => 'too high' };
  const failed = { isDone: false, said: 'The site said: Too high.' };
  expect(passes(refused, before, failed)).toBe(true);
  expect(passes(refused, raised, failed)).toBe(false);
  expect(passes(refused, before, { ...failed, isDone: true })).toBe(false);
  expect(passes(refused, before, { ...failed, said: 'Step 3 had no effect.' })).toBe(false);
});

test('a look-up is judged by its outputs, or by its answer if it has none', () => {
  const lookUp = { finds: () => ['500'] };
  expect(passes(lookUp, before, { outputs: { limit: '500.00' } })).toBe(true);
  expect(passes(lookUp, before, { said: 'It is 500.' })).toBe(true);
  expect(passes(lookUp, before, { said: 'It is 500.', outputs: { limit: '1500' } })).toBe(false);
});
