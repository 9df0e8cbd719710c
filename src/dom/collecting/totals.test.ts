import { expect, test } from 'vitest';
import { totalIn } from './totals';

test.each([
  ['Showing 21 to 40 of 1,040 entries', 1040, true],
  ['1–20 von 1.040', 1040, true],
  ['About 350 results', 350, false],
  ['Showing 20 of 75', 75, false],
  ['共 88 条', 88, false],
  ['Page 2 of 6', undefined, undefined],
  ['50 items per page', undefined, undefined],
  ['2024-01-05 at 10', undefined, undefined],
])('%j states a total of %j', (text, count, certain) => {
  const total = totalIn(text);
  expect([total?.count, total?.certain]).toEqual([count, certain]);
});
