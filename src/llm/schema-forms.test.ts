import { expect, test } from 'vitest';
import { outputSchema } from '../agent/output-schema';
import { z } from '../zod';
import { toStrictSchema } from './schema-forms';

const strict = z.fromJSONSchema(toStrictSchema(outputSchema(false)));
const back = { go_back: {} };
const fits = (action, state = {}) =>
  strict.safeParse({ current_state: { evaluation_previous_goal: '', memory: '', next_goal: '', ...state }, action })
    .success;

test('the strict schema bounds what a weak model runs on with, and leaves its memory alone', () => {
  expect(fits([back], { memory: 'x'.repeat(5000) })).toBe(true);
  expect(fits([back], { next_goal: 'x'.repeat(301) })).toBe(false);
  expect([fits([]), fits(Array(11).fill(back))]).toEqual([false, false]);
});
