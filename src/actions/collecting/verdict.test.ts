import { expect, test } from 'vitest';
import { verdictOf } from './verdict';

const GATHERED = {
  rows: Array(40).fill({ unsure: 0 }),
  skipped: new Map(),
  repeated: 0,
  groups: 1,
  wasRetried: false,
  presses: 1,
};
const total = (count: number, certain = true) => ({ totals: [{ count, certain, text: `${count} in all` }] });
const skipped = new Map([['k', 'Sponsored']]);

test.each([
  ['whole', 'no_next', {}, {}, {}],
  ['doubtful', 'no_next', total(41), {}, {}],
  ['doubtful', 'no_next', total(41, false), {}, {}],
  ['doubtful', 'scrolled_to_end', { more: 'Next' }, {}, {}],
  ['doubtful', 'scrolled_to_end', { ...total(40, false), more: 'Next' }, { presses: 0 }, {}],
  ['doubtful', 'same_rows', {}, {}, {}],
  ['whole', 'same_rows', { ...total(40), more: 'Next' }, {}, {}],
  ['doubtful', 'no_next', { page: 4 }, {}, { firstPage: 3 }],
  ['doubtful', 'no_next', { page: 9 }, {}, { firstPage: 1 }],
  ['doubtful', 'no_next', {}, { skipped }, {}],
  ['whole', 'no_next', total(40), { skipped }, {}],
  ['doubtful', 'no_next', {}, { wasRetried: true }, {}],
  ['limited', 'limit', {}, {}, {}],
] as const)('a list is %s after %s with %j, %j and %j', (kind, ending, extent, gathered, plan) => {
  const verdict = verdictOf(
    { kind: ending },
    { ...GATHERED, ...gathered },
    { ambiguous: [], ...plan },
    { totals: [], ...extent },
  );
  expect(verdict.kind).toBe(kind);
  expect(verdict.lines[0]?.includes('INCOMPLETE')).toBe(kind !== 'whole');
});
