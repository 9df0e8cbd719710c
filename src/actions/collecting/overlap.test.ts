import { expect, test } from 'vitest';
import { newAfterPress, newAfterScroll } from './overlap';

/** One row a letter. A capital has a link of its own. */
const rowsOf = (keys: string, from = 0) =>
  [...keys].map((key, at) => ({
    key,
    url: /[A-Z]/.test(key) ? key : '',
    top: from + at,
    left: 0,
    cells: [],
    unsure: 0,
  }));
const shown = (keys: string, from?: number) => ({ rows: rowsOf(keys, from), continues: false });
const keysOf = (rows?: { key: string }[]) => rows?.map(({ key }) => key).join('');

test.each([
  ['cde', 50, 'e'],
  ['xyz', 2, 'z'],
  ['xyz', 50, undefined],
])('after a scroll from abcd to %s at %i, %s is new', (keys, from, added) => {
  expect(keysOf(newAfterScroll(rowsOf('abcd'), shown(keys, from)))).toBe(added);
});

test.each([
  ['abc', 'abcde', 'de', false],
  ['abc', 'axcde', 'de', false],
  ['abc', 'abc', '', false],
  ['abc', 'cde', 'cde', true],
  ['ABC', 'CDE', 'DE', true],
  ['ABC', 'ADE', 'DE', true],
])('after a press from %s to %s, %j is new', (page, keys, added, isNewPage) => {
  const turn = newAfterPress(rowsOf(page), shown(keys));
  expect([keysOf(turn.rows), turn.isNewPage]).toEqual([added, isNewPage]);
});
