import { expect, test } from 'vitest';
import { gistOf, wordingOf } from './volatile';

test.each([
  ['Updated just now', 'Updated 2 minutes ago'],
  ['Ends in 0:59', 'Ends in 0:58'],
  ['1 like', '2 likes'],
  ['更新于 刚刚', '更新于 3 分钟前'],
])('"%s" and "%s" say the same', (before, after) => expect(gistOf(after)).toBe(gistOf(before)));

test.each([
  ['Loading', 'Done'],
  ['Order #11', 'Order #12'],
  ['INV-11', 'INV-12'],
  ['Rent 2024-01-05', 'Rent 2024-02-05'],
])('"%s" and "%s" do not', (before, after) => expect(gistOf(after)).not.toBe(gistOf(before)));

test("a row's serial number is not one of its counts", () => {
  expect(wordingOf('17 votes | 40% | Item 3').serials).toEqual(['3']);
  expect(wordingOf('Job 1 running | 37').serials).toEqual(['1', '37']);
});
