import { expect, test } from 'vitest';
import { scoreRows } from './score';

const rowsOf = (text: string) => text.split(' ').map((row) => row.split(','));

test.each([
  ['another order', 'b,2 a,1 a,1', { cells: 6, right: 6 }],
  ['an equal row that was dropped', 'a,1 b,2', { cells: 6, right: 4, missing: [['a', '1']] }],
  ['a doubled row', 'a,1 a,1 b,2 b,2', { cells: 8, right: 6, extra: [['b', '2']] }],
  ["a neighbour's value", 'a,1 a,1 b,1', { cells: 6, right: 5, wrong: [{ wanted: '2', got: '1' }] }],
])('scores %s', (_name, got, score) => {
  expect(scoreRows(rowsOf('a,1 a,1 b,2'), rowsOf(got))).toMatchObject(score);
});
