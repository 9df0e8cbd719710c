import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ok } from '../result';
import { parsed, textFrom } from './reading';
import { numberFormats, parseValue, spellNumber } from './typed-values';

const read = (part, ...texts) => {
  const text = textFrom({ in: 'text', part }, { texts, controls: [] }, {});
  return text.ok ? text.value : text.error.problem;
};
const APART = { after: ['Phone'], apart: { beforeLine: 'Email' } };

test.each([
  [{ after: ['Total'] }, ['Change the total here', 'Total: 5'], '5'],
  [{ after: ['Total'] }, ['Total: 5', 'Total: 7'], 'ambiguous'],
  [{ after: ['Phone:'] }, ['Phone:', 'Email: a@b.c'], 'missing'],
  [APART, ['Phone', '555', 'Email'], '555'],
  [APART, ['Phone', 'Email', 'a@b.c'], ''],
  [{ after: ['by'], before: ['on'] }, ['by Simon Jones on 3 May'], 'Simon Jones'],
  [{ after: ['Weight'], before: ['kg'] }, ['Weight 12kg'], '12'],
  [{ after: ['价格'], before: ['元'] }, ['价格：39元'], '39'],
])('%j in %j is %j', (part, texts, expected) => {
  expect(read(part, ...texts)).toBe(expected);
});

test('a row is picked by its own column, and two that fit decide nothing', () => {
  const row = (...cells) => ({ list: 'tr', columns: ['Name', 'Boss', 'Limit'], cells });
  const source = {
    in: 'row',
    list: 'tr',
    key: { text: ['ann'], whole: true, column: 'Name' },
    part: { column: 'Limit' },
  };
  const limitIn = (...rows) => textFrom(source, { texts: [], controls: [], rows }, {});
  expect(limitIn(row('Bo', 'Ann', '1'), row('Ann', 'Cy', '2'))).toEqual(ok('2'));
  expect(limitIn(row('Ann', '', '1'), row('Ann', '', '2')).error.problem).toBe('ambiguous');
});

test.each([
  ['1.234', 'number'],
  ['n/a', 'number'],
  ['03/04/2027', 'date'],
  ['••••••', 'text'],
  [`${'x'.repeat(1999)}…`, 'text'],
])('a value that is unclear or not all there does not parse (%#)', (text, type) => {
  expect(parsed(ok(text), { type }).error.problem).toBe('unparsed');
});

test('a number comes back from every spelling', () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e9, max: 1e9 }), fc.constantFrom(...numberFormats()), (cents, format) => {
      const value = String(cents / 100);
      expect(parseValue(spellNumber(value, format), { type: 'number', mark: format.mark })).toBe(value);
    }),
    { seed: 1, numRuns: 300 },
  );
});
