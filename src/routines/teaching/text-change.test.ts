import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesOf, continues } from './text-change';

const typing = (before: string, after: string, more = {}) => ({
  before: { text: before },
  after: { text: after },
  replaced: false,
  multiline: true,
  ...more,
});

test.each([
  ['', 'New', [{ whole: true, text: 'New' }]],
  ['Old', '', [{ whole: true, text: '' }]],
  ['One\nTwo', 'One\nTwo\nThree', [{ text: '\nThree' }]],
  ['We open at nine today', 'We open at noon today', [{ find: 'nine', text: 'noon' }]],
  ['Tea: 5\nCoffee: 5', 'Tea: 5\nCoffee: 7', [{ find: 'Coffee: 5', text: 'Coffee: 7' }]],
  ['Keep this, drop that, keep more', 'Keep this, keep more', [{ find: 'drop that, ', text: '' }]],
  ['Title\nBody', 'Note\nTitle\nBody', [{ find: 'Title', text: 'Note\nTitle' }]],
  ['周一休息。周二营业。', '周一休息。周二半天。', [{ find: '营业', text: '半天' }]],
])('a text that goes from %j to %j', (before, after, changes) => {
  expect(changesOf(typing(before, after))).toEqual(changes);
});

test.each([
  ['10', '100', false, [{ whole: true, text: '100' }]],
  ['10', '10.5', false, [{ whole: true, text: '10.5' }]],
  ['Report', 'Report (old)', false, [{ text: ' (old)' }]],
  ['Report on sales', '[Draft] Report on sales', false, [{ find: 'Report', text: '[Draft] Report' }]],
  ['Ada', 'Ada Lovelace', true, [{ whole: true, text: 'Ada Lovelace' }]],
])('one line that goes from %j to %j', (before, after, replaced, changes) => {
  expect(changesOf(typing(before, after, { multiline: false, replaced }))).toEqual(changes);
});

test('new formatting is entered as Markdown, and old formatting is left alone', () => {
  const before = { text: 'Be bold', markdown: 'Be **bold**' };
  const changed = (text: string, markdown: string) =>
    changesOf({ ...typing('', ''), before, after: { text, markdown } });
  expect(changed('Be bold now', 'Be **bold** now')).toEqual([{ text: ' now' }]);
  expect(changed('Be bold now', 'Be **bold** *now*')).toEqual([{ text: ' *now*', format: 'markdown' }]);
});

test('typing goes on only at the same place', () => {
  const first = typing('One\nTwo\nThree', 'One and\nTwo\nThree');
  expect(continues(first, typing(first.after.text, 'One and a half\nTwo\nThree'))).toBe(true);
  expect(continues(first, typing(first.after.text, 'One and\nTwo\nThree!'))).toBe(false);
});

test('the changes always make the new text, and each finds one place', () => {
  const text = fc
    .array(fc.constantFrom('a', 'b', 'cat', ' ', '\n', '.', '😀', '😁', '猫'))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, text, text, (head, old, written, tail) => {
      const [before, after] = [head + old + tail, head + written + tail];
      let field = before;
      for (const { whole, find, text } of changesOf(typing(before, after))) {
        expect(text.isWellFormed()).toBe(true);
        if (find !== undefined)
          expect([field.includes(find), field.indexOf(find)]).toEqual([true, field.lastIndexOf(find)]);
        field = whole ? text : find === undefined ? field + text : field.replace(find, () => text);
      }
      expect(field).toBe(after);
    }),
    { seed: 1, numRuns: 500 },
  );
});
