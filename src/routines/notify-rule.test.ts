import { expect, test } from 'vitest';
import { runQuery } from '../data/query/run-query';
import { changesIn, conditionHolds } from './notify-rule';
import type { Procedure } from './procedure';

const select = (sql: string) => runQuery({ sql, files: [], whole: true });

test.each([
  ['number', '90', '<', '100', true],
  ['number', '1.234', '<', '1,5', true],
  ['number', '100', '=', '100.00', true],
  ['number', '-5', '>=', '0', false],
  ['number', '500\n40', '<', '100', true],
  ['number', undefined, '!=', '1', false],
  ['date', '2027-03-04', '<', '3/24/2027', true],
  ['text', '$1,299.00', '>', '999', true],
  ['text', 'In Stock', '=', 'in stock', true],
  ['text', '007', '=', '7', false],
  ['text', "x' OR 1 OR '", '=', 'y', false],
  ['text', 'Nur noch 3 VERFÜGBAR', 'contains', 'verfügbar', true],
  ['text', 'Sold out', '<', '100', 'routine_notify_incomparable'],
])('the %s output %j %s %j: %s', async (type, found, comparison, value, expected) => {
  const procedure: Procedure = {
    goal: [],
    startUrl: '',
    variables: [{ name: 'x', example: '', type }],
    steps: [{ id: 'a', kind: 'output', name: 'out', value: [{ variable: 'x' }] }],
  };
  const condition = { when: 'condition', output: 'out', comparison, value };
  const holds = await conditionHolds(select, condition, procedure, found ? { out: found } : {});
  expect(holds.value ?? holds.error.code).toBe(expected);
});

test('an output that changes, comes or goes is a change', () => {
  expect(changesIn({ a: '1', b: '2', c: '3' }, { a: '1', b: '5', d: 'x\ny' })).toEqual([
    'b: 2 → 5',
    'c: 3 → –',
    'd: – → x, y',
  ]);
});
