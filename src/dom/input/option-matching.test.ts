import { expect, test } from 'vitest';
import { matchOption } from './option-matching';

const OPTIONS = ['Female', 'Norway (+47)', 'São Paulo', '10', 'New York', 'New Delhi', '北京市'].map((label, at) => ({
  label,
  value: `v${at}`,
}));

test.each([
  ['norway', 'Norway (+47)'],
  [' sao  paulo ', 'São Paulo'],
  ['v0', 'Female'],
  ['北京', '北京市'],
])('%j chooses %j', (text, label) => expect(matchOption(OPTIONS, text).value.label).toBe(label));

test.each([
  ['Male', 'no option'],
  ['1', 'no option'],
  ['', 'no option'],
  ['New', 'fits several options: "New York", "New Delhi"'],
])('%j is not guessed at', (text, reason) => expect(matchOption(OPTIONS, text).error.message).toContain(reason));
